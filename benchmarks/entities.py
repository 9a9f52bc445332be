"""Scores coreference from raw text, by the characters of each mention.

    python -m benchmarks.entities CORPORA [--model MODEL] [--examples FILE]

`gap`, `gum` and the names are scored on what `ips extract` gives, and for `gum` without entities
of one mention, which it does not mark. `litbank` marks even lone mentions, but only of people,
places and the like, so it is scored on the links and kinds that the model finds before any are left
out. It has no raw text, so its words are joined. The name of a form of "he", "she", "it" or "they"
is right if a proper name of its gold entity has all of its words. Examples are as in
`benchmarks.facts`.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import msgspec

import ips_allennlp
from benchmarks import facts
from benchmarks.measuring import print_table
from ips_allennlp import entities, models
from ips_allennlp.documents import Document
from ips_allennlp.loading import open_coreference
from ips_allennlp.propositions import Tree
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import CoreferenceScorer, precision_recall_f
from recipes.marked import Marked, Span, marked
from recipes.measures import calibration_error

_PRONOUNS = frozenset(
    """he him his himself she her hers herself it its itself they them their theirs
    themselves""".split()
)


class Pronoun(NamedTuple):
    has_a_name: bool
    # That of the name which it was given, if it was given one.
    confidence: float | None
    is_right: bool


def gap_f1(golds: Sequence[Marked], documents: Sequence[Document]) -> float:
    counts: Counter[str] = Counter()
    for gold, document in zip(golds, documents, strict=True):
        heads = {
            one.offsets[own.head]: own.entity for one in document for own in one.mentions or ()
        }
        for entity in gold.entities:
            for start, end in entity - {gold.pronoun}:
                own = {heads[span] for span in heads if start <= span[0] < end}
                is_found = heads.get(gold.pronoun) in own
                counts["pairs gold"] += gold.pronoun in entity
                counts["pairs system"] += is_found
                counts["pairs correct"] += is_found and gold.pronoun in entity
    return precision_recall_f(counts, "pairs")[2]


def conll_f1(golds: Sequence[Marked], found: Sequence[list[set[Span]]]) -> float:
    scorer = CoreferenceScorer()
    for gold, own in zip(golds, found, strict=True):
        scorer.add(gold.entities, own)
    return scorer.scores()["CoNLL_F1"]


def chains(document: Document) -> list[set[Span]]:
    owners = {
        (one.start_char, one.end_char): one.entity for own in document for one in own.mentions or ()
    }
    found = [{span for span in owners if owners[span] == key} for key in set(owners.values())]
    return [own for own in found if len(own) > 1]


def actors(document: Document, scorer: entities.WindowScorer) -> list[set[Span]]:
    windows = list(entities.WindowMaker().windows(list(map(Tree, document))))
    links = entities.links_of(windows, scorer.scores(windows))
    return [
        {
            (document[at].offsets[start][0], document[at].offsets[end - 1][1])
            for at, start, end in own
        }
        for own in entities.marks_of(links, entities.ACTORS)
    ]


def pronouns(golds: Sequence[Marked], documents: Sequence[Document]) -> Iterator[Pronoun]:
    for gold, document in zip(golds, documents, strict=True):
        for sentence in document:
            named = {one.head: one for one in sentence.mentions or () if one.is_named}
            for word, (start, _) in enumerate(sentence.offsets or ()):
                if sentence.tokens[word].lower() in _PRONOUNS:
                    one = named.get(word)
                    is_right = one is not None and gold.is_right(start, one.name or "")
                    yield Pronoun(bool(gold.names.get(start)), one and one.confidence, is_right)


def described(golds: Sequence[Marked], documents: Sequence[Document]) -> Iterator[bool]:
    """For each such pronoun that is given a description, whether the two have one gold entity."""
    for gold, document in zip(golds, documents, strict=True):
        first: dict[int, int | None] = {}
        for sentence in document:
            for one in sentence.mentions or () if sentence.offsets else ():
                meant = gold.entity_at(sentence.offsets[one.head][0], one.is_group)
                if sentence.tokens[one.head].lower() not in _PRONOUNS:
                    first.setdefault(one.entity, meant)
                elif one.name and not one.is_named and one.entity in first:
                    yield meant is not None and meant == first[one.entity]


def missed(parser: Parser, given: Sequence[facts.Example]) -> Iterator[str]:
    for example, document in zip(given, parser.pipe(one.text for one in given), strict=True):
        triples = [
            msgspec.structs.replace(one, subject=one.subject_entity, object=one.object_entity)
            for one in document.triples
        ]
        if not example.is_met_by(triples):
            yield f"{example.text}: {' ; '.join(map(str, triples))}"


def rows(
    parser: Parser, scorer: entities.WindowScorer, corpora: Path
) -> Iterator[tuple[object, ...]]:
    def parsed(name: str) -> tuple[list[Marked], list[Document]]:
        golds = marked(corpora / name)
        return golds, list(parser.pipe((one.text for one in golds), facts=True))

    golds, documents = parsed("gap/dev.tsv.gz")
    yield "`gap` F1", len(golds), 100 * gap_f1(golds, documents)
    golds, documents = parsed("gum/dev.conllu.gz")
    yield "`gum` CoNLL F1", len(golds), 100 * conll_f1(golds, list(map(chains, documents)))
    golds, documents = parsed("gum/typed.dev.conllu.gz")
    found, fitting = list(pronouns(golds, documents)), list(described(golds, documents))
    given = [(one.confidence, one.is_right) for one in found if one.confidence is not None]
    right, wanted = sum(one.is_right for one in found), sum(one.has_a_name for one in found)
    yield "`gum/typed`: pronouns' names that are right", len(given), 100 * right / len(given)
    yield "`gum/typed`: pronouns of a named entity that get its name", wanted, 100 * right / wanted
    yield "`gum/typed`: their calibration error", len(given), 100 * calibration_error(given)
    yield "`gum/typed`: their descriptions that are right", len(fitting), 100 * fmean(fitting)
    golds, documents = parsed("litbank/dev.conll.gz")
    marks = [actors(one, scorer) for one in documents]
    yield "`litbank` CoNLL F1", len(golds), 100 * conll_f1(golds, marks)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model")
    arguments.add_argument("--examples", type=Path, nargs="*", default=[], help="further files")
    options = arguments.parse_args()
    parser = ips_allennlp.load(options.model, language="en")
    scorer = open_coreference(models.coreference_for(options.model))
    print_table(["", "cases", "percent"], rows(parser, scorer, options.corpora))
    for path in (facts.DATA / "entities.tsv", *options.examples):
        mistakes = list(
            missed(parser, given := facts.examples(path.resolve(), facts.EXAMPLES["triples.tsv"]))
        )
        print(
            f"right in {path.name}: {len(given) - len(mistakes)} of {len(given)}",
            *mistakes,
            sep="\n",
        )


if __name__ == "__main__":
    main()
