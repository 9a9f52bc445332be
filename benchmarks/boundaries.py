"""How well and how fast raw text is split into sentences and words.

python -m benchmarks.boundaries en_ewt-ud-dev.conllu.gz [--prose PROFILE/item.gz]

A sentence or a word is right if its start and end are. The rules were developed on EWT's training
part and on the model-labelled data/awkward-dev.txt. The docs' newspaper text is the Redwoods
profile wsj08, joined into paragraphs of five sentences.
"""

import argparse
import gzip
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from benchmarks.measuring import print_table
from benchmarks.treebank_text import Passage, Span, paragraphs
from ips_allennlp.text import TextSplitter

DATA = Path(__file__).parent / "data"
SENTENCES_A_PARAGRAPH = 5


def awkward_passages(name: str) -> list[list[str]]:
    """Each passage as its sentences, with the whitespace that follows them."""
    lines = (DATA / f"awkward-{name}.txt").read_text("utf-8").splitlines()
    return [
        line.replace("\\n", "\n").replace("\\r", "\r").split("¦")
        for line in lines
        if not line.startswith("//")
    ]


def prose(items: Path, width: int | None) -> Iterator[Passage]:
    """The sentences of a Redwoods profile, joined into paragraphs that are wrapped at `width`."""
    with gzip.open(items, "rt", encoding="utf-8") as lines:
        sentences = [" ".join(line.split("@")[6].split()) for line in lines]
    for first in range(0, len(sentences), SENTENCES_A_PARAGRAPH):
        text, spans = "", []
        for sentence in sentences[first : first + SENTENCES_A_PARAGRAPH]:
            spans.append([(len(text), len(text) + len(sentence))])
            text += sentence + " "
        if width:
            text = textwrap.fill(text, width, break_long_words=False, break_on_hyphens=False)
        yield Passage(text, spans)


def split(splitter: TextSplitter, passages: Iterable[Passage]) -> list[Passage]:
    return [
        Passage(text, [list(one.offsets or ()) for one in splitter.sentences(text)])
        for text, _ in passages
    ]


def sentences_of(passage: Passage) -> set[Span]:
    return {(words[0][0], words[-1][1]) for words in passage.sentences}


def words_of(passage: Passage) -> set[Span]:
    return {word for words in passage.sentences for word in words}


def f1(
    gold: Sequence[Passage], found: Sequence[Passage], spans: Callable[[Passage], set[Span]]
) -> float:
    pairs = list(zip(map(spans, gold), map(spans, found), strict=True))
    return 200 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


def awkward_errors(splitter: TextSplitter, passages: Iterable[list[str]]) -> Iterator[list[str]]:
    """How each passage is split, where that is wrong."""
    for passage in passages:
        found = [one.text or "" for one in splitter.sentences("".join(passage))]
        if found != [sentence.strip() for sentence in passage]:
            yield found


def measures(splitter: TextSplitter, treebank: Path, items: Path | None) -> dict[str, float]:
    gold = list(paragraphs(treebank))
    list(splitter.sentences("Acme Inc. Sales rose. It is loaded now."))
    start = time.process_time()
    found = split(splitter, gold)
    seconds = time.process_time() - start
    rows = {
        "treebank, sentence F1": f1(gold, found, sentences_of),
        "treebank, word F1": f1(gold, found, words_of),
        "treebank, microseconds a word": 1e6 * seconds / sum(len(words_of(one)) for one in gold),
    }
    if items:
        for name, width in (("prose", None), ("prose wrapped at 60 columns", 60)):
            gold = list(prose(items, width))
            rows[f"{name}, sentence F1"] = f1(gold, split(splitter, gold), sentences_of)
    for name in ("dev", "test"):
        passages = awkward_passages(name)
        wrong = len(list(awkward_errors(splitter, passages)))
        rows[f"{len(passages)} awkward {name} passages, % right"] = 100 - 100 * wrong / len(
            passages
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="CoNLL-U with `# text` and `# newpar`")
    parser.add_argument("--prose", type=Path, help="the item.gz of a Redwoods profile")
    arguments = parser.parse_args()
    rules, spacy = (
        measures(TextSplitter(name), arguments.treebank, arguments.prose)
        for name in (None, "blank:en")
    )
    rows = [(name, rules[name], spacy[name]) for name in rules]
    print_table(("measure", "built-in rules", "spaCy's blank:en"), rows)


if __name__ == "__main__":
    main()
