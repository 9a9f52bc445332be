"""The figures of a model's card, from the words of the dev files alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec
import numpy

from ips_allennlp import Sentence, formats
from ips_allennlp.core.graph import SYNTAX
from ips_allennlp.documents import ParsedSentence
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import ConllScorer, NameScorer, SdpScorer
from recipes.json_lines import Record, read_records
from recipes.measures import calibration_error, senses, spans
from recipes.names import SCORED_TYPES, read_names
from recipes.runs import Recipe

Figures = Iterator[tuple[str, float]]

DEV_FILES = {
    "dm": "redwoods-dm/dm.dev.sdp.gz",
    "srl": "ewt-graphs/srl.dev.sdp",
    SYNTAX: "ud-ewt/en_ewt-ud-dev.conllu.gz",
    "enhanced": "ewt-graphs/enhanced.dev.sdp",
}
_NAME_CORPORA = {"en": "ewt", "pt": "pt", "de": "de"}


class Parses:
    """Most dev files have the same sentences, and each is parsed once."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._known: dict[tuple[str, ...], ParsedSentence] = {}

    def of(self, sentences: Iterable[Sequence[str]]) -> list[ParsedSentence]:
        words = list(map(tuple, sentences))
        new = [one for one in dict.fromkeys(words) if one not in self._known]
        self._known.update(zip(new, self._parser.parse_sentences(map(Sentence, new)), strict=True))
        return [self._known[one] for one in words]


def card_scores(parser: Parser, recipe: Recipe) -> dict[str, float]:
    """In percent, the calibration errors too."""

    def read(name: str) -> list[Sentence]:
        return list(recipe.some(formats.read(recipe.corpora / name)))

    figures: dict[str, float] = {}
    parses, languages = Parses(parser), parser.languages or ()
    for task in (task for task in DEV_FILES if task in parser.tasks):
        figures.update(graph_figures(read(DEV_FILES[task]), parses, task))
    figures.update(_tag_figures(read(DEV_FILES[SYNTAX]), parses))
    spans = recipe.some(read_records(recipe.corpora / "ewt-spans/dev.jsonl.gz"))
    figures.update(_proposition_figures(list(spans), parses))
    for code in (code for code in languages if code != "en"):
        trees = read(f"languages/{code}.dev.conllu.gz")
        figures[f"{code}_LAS"] = dict(graph_figures(trees, parses, SYNTAX))[f"{SYNTAX}_LF"]
    for corpus in (_NAME_CORPORA[code] for code in languages if code in _NAME_CORPORA):
        golds = list(recipe.some(read_names(recipe.corpora, corpus, "dev")))
        figures.update(_name_figures(golds, parses, corpus))
    if parses.of([("Hello",)])[0].transitions:
        figures.update(_conll_figures(read("ewt-conll09/dev.conll09"), parser, parses))
    return {name: round(100 * figure, 2) for name, figure in figures.items()}


def graph_figures(golds: Sequence[Sentence], parses: Parses, task: str) -> Figures:
    scorer, outcomes = SdpScorer(), []
    for gold, parse in zip(golds, parses.of(one.tokens for one in golds), strict=True):
        scorer.add(gold, parse, task)
        arcs = {edge[:3] for edge in gold.graph(gold.graph_name(task)).edges}
        outcomes += [(edge.confidence or 0, edge[:3] in arcs) for edge in parse.graph(task).edges]
    yield from ((f"{task}_{name}", scorer.scores()[name]) for name in ("LF", "UF"))
    yield f"{task}_calibration_error", calibration_error(outcomes)


def _conll_figures(golds: Sequence[Sentence], parser: Parser, parses: Parses) -> Figures:
    """The joint parser reads in the file only its words, and which are predicates."""
    given, found = parser.parse_sentences(golds), parses.of(one.tokens for one in golds)
    for name, own in (("given", given), ("found", found)):
        scorer = ConllScorer()
        for pair in zip(golds, own, strict=True):
            scorer.add(*pair)
        yield from ((f"{name}_{key}", scorer.scores()[key]) for key in ("LAS", "semantic_F1"))


def _tag_figures(golds: Sequence[Sentence], parses: Parses) -> Figures:
    sides = golds, parses.of(one.tokens for one in golds)
    for column in ("upos", "pos", "lemmas"):
        wanted, found = (
            [tag for one in own for tag in getattr(one, column) or ()] for own in sides
        )
        if found:
            yield column, float(numpy.mean(numpy.array(wanted, object) == found))


def _proposition_figures(golds: Sequence[Record], parses: Parses) -> Figures:
    """A phrase is right with its predicate, its role and both ends, and a sense by its name."""
    counts: Counter[str] = Counter()
    for gold, parse in zip(golds, parses.of(one["tokens"] for one in golds), strict=True):
        sides = gold["propositions"], msgspec.to_builtins(parse.propositions)
        for name, items in (("span", spans), ("sense", senses)):
            wanted, found = ({item for one in own for item in items(one)} for own in sides)
            counts.update({name: 2 * len(wanted & found), f"all {name}": len(wanted) + len(found)})
    yield from ((f"{name}_F1", counts[name] / counts[f"all {name}"]) for name in ("span", "sense"))


def _name_figures(golds: Sequence[Sentence], parses: Parses, corpus: str) -> Figures:
    if parses.of([golds[0].tokens])[0].names is None:
        return
    scorer = NameScorer()
    for gold, parse in zip(golds, parses.of(one.tokens for one in golds), strict=True):
        scored = tuple(name for name in parse.names or () if name.type in SCORED_TYPES)
        scorer.add(gold, replace(parse, names=scored))
    yield f"names_{corpus}_F1", scorer.scores()["F1"]
