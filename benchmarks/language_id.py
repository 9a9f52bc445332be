"""How often a sentence that stands alone is given the right language.

Usage: python -m benchmarks.language_id CORPORA [--mistakes]

English has the dev sentences of UD English EWT. The others have those of their treebanks, and the
short ones under data/plain/. A model of English alone need only tell English from the rest.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.text import LanguageJudge

LANGUAGES = ("en", "de", "es", "fr", "nl", "pt")


def sets(corpora: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each one's language, name and sentences."""
    for code in LANGUAGES:
        own = "ud-ewt/en_ewt-ud-dev" if code == "en" else f"languages/{code}.dev"
        yield (
            code,
            "treebank",
            [one.text or "" for one in formats.read(corpora / f"{own}.conllu.gz")],
        )
        if code != "en":
            lines = (Path(__file__).parent / f"data/plain/{code}.tsv").read_text("utf-8")
            yield code, "short", [line.split("\t")[0] for line in lines.splitlines()[1:]]


def mistakes(code: str, texts: list[str], known: tuple[str, ...]) -> list[tuple[str, str]]:
    found = ((LanguageJudge(None, known).of_block(text), text) for text in texts)
    return [(own, text) for own, text in found if own != code and {own, code} & set(known)]


def main(corpora: str, *flags: str) -> None:
    print("language\tsentences\tcount\tEnglish model\tmultilingual")
    for code, name, texts in sets(Path(corpora)):
        wrong = [mistakes(code, texts, known) for known in (LANGUAGES[:1], LANGUAGES)]
        shares = (f"{100 - 100 * len(own) / len(texts):.1f}" for own in wrong)
        print(code, name, len(texts), *shares, sep="\t")
        for model, own in enumerate(wrong if flags else ()):
            for found, text in own:
                print(f"    {model} {found} {text[:100]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
