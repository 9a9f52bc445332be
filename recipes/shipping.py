"""Puts a recipe's model into the package, and its figures into its card and the README."""

import argparse
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from ips_allennlp.models import BUNDLED
from ips_allennlp.models.record import RECORD, Record, Sitting, read_record
from recipes.scores import DEV_FILES

_ROOT = Path(__file__).parents[1]
_BLOCK = re.compile(r"(?<=<!-- record -->\n).*(?=<!-- end of record -->)", re.DOTALL)
_OTHER_FIGURES = {
    **{
        f"{how}_{key}": f"{key.replace('_', ' ')} on `ewt-conll09`, with predicates {how}"
        for how in ("given", "found")
        for key in ("LAS", "semantic_F1")
    },
    "span_F1": "F1 of arguments' phrases, on `ewt-spans`",
    "sense_F1": "F1 of senses, on `ewt-spans`",
    **{f"names_{name}_F1": f"F1 of names, on `names/{name}`" for name in ("ewt", "pt", "de")},
    "upos": "UPOS tags that are right, on `ud-ewt`",
    "pos": "Penn Treebank tags that are right",
    "lemmas": "lemmas that are right",
    **{
        f"{code}_LAS": f"LAS with subtypes of relations, on `languages/{code}`"
        for code in ("de", "es", "fr", "nl", "pt")
    },
}


def pages() -> dict[Path, str]:
    """The README and each card, with the figures of the records beside the models."""
    readme = _ROOT / "README.md"
    found = {readme: readme.read_text("utf-8")}
    for model in BUNDLED.values():
        card, record = Path(model.path).with_name("README.md"), read_record(model.folder)
        found[card] = _BLOCK.sub("\n".join(_card_lines(record)) + "\n", card.read_text("utf-8"))
        scores = (record.scores.get(f"{task}_LF") for task in DEV_FILES)
        cells = "".join(" |" if score is None else f" {score:.1f} |" for score in scores)
        row = rf"^(\| \[`{model.name}`\](?:[^|\n]*\|){{3}}).*$"
        found[readme] = re.sub(row, rf"\1{cells}", found[readme], flags=re.MULTILINE)
    return found


def _card_lines(record: Record) -> Iterator[str]:
    scores = record.scores
    yield "| task | dev file | LF | UF | calibration error |\n| --- | --- | --- | --- | --- |"
    for task, file in DEV_FILES.items():
        if f"{task}_LF" in scores:
            figures = " | ".join(f"{scores[f'{task}_{name}']:.1f}" for name in ("LF", "UF"))
            error = scores[f"{task}_calibration_error"] / 100
            yield f"| `{task}` | `{file.partition('/')[0]}` | {figures} | {error:.3f} |"
    yield "\n| on dev | percent |\n| --- | --- |"
    yield from (
        f"| {what} | {scores[key]:.1f} |" for key, what in _OTHER_FIGURES.items() if key in scores
    )
    commits = dict.fromkeys(sitting.commit[:7] for sitting in _sittings(record))
    yield f"\nThe recipe made these weights, at these commits: {', '.join(commits)}."


def _sittings(record: Record) -> Iterator[Sitting]:
    for earlier in record.started_from.values():
        yield from _sittings(earlier)
    yield from record.sittings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=BUNDLED)
    parser.add_argument("model", type=Path, help="the model.tar.gz in the recipe's folder")
    options = parser.parse_args()
    record, path = read_record(options.model), Path(BUNDLED[options.name].path)
    if record is None or "span_F1" not in record.scores:
        raise SystemExit(f"{options.model} is not the result of a recipe")
    if any(one.commit is None or one.has_uncommitted_changes for one in _sittings(record)):
        raise SystemExit(f"{options.model} was trained by code that is in no commit")
    shutil.copyfile(options.model, path)
    record.write(path.with_name(RECORD))
    for page, text in pages().items():
        page.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
