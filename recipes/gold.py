"""The corpora that people labelled, as sentences that each hold all their graphs."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

from ips_allennlp import entities, formats
from ips_allennlp.core.graph import ENHANCED, ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.runtime.decoding import HAPPENED
from recipes.corpora.gum import DOUBTFULLY_LICENSED
from recipes.json_lines import read_records
from recipes.names import read_names, with_names

# Of the votes' mean confidence, from -4 (surely did not happen) to 4.
_LEAST_CONFIDENCE = 2


def redwoods(corpora: Path, split: str) -> Iterator[Sentence]:
    # Redwoods' tags and lemmas are automatic, so only its graphs are kept.
    for sentence in formats.read(corpora / f"redwoods-dm/dm.{split}.sdp.gz"):
        yield Sentence(sentence.tokens, graphs={"dm": sentence.graph()}, id=sentence.id)


def gum(corpora: Path, split: str) -> Iterator[Sentence]:
    """Only the trees: its enhanced graphs follow later guidelines than those of EWT here."""
    for tree in formats.read(corpora / f"gum/{split}.conllu.gz"):
        if (tree.id or "").startswith(DOUBTFULLY_LICENSED):
            continue
        own, columns = {SYNTAX: tree.graph(SYNTAX)}, {"upos": tree.columns["upos"]}
        yield Sentence(tree.tokens, tree.lemmas, tree.pos, own, tree.id, columns=columns)


def ewt_with_phrases(corpora: Path, split: str) -> Iterator[Sentence]:
    """`ewt`, with its arguments' phrases, its names, and whether its events happened."""
    spans, events = (
        _by_words(corpora / f"ewt-{name}/{split}.jsonl.gz") for name in ("spans", "factuality")
    )
    for sentence in with_names(ewt(corpora, split), read_names(corpora, "ewt", split)):
        if ROLES in sentence.graphs and sentence.tokens in spans:
            roles = _with_phrases(sentence.graph(ROLES), spans[sentence.tokens])
            sentence = replace(sentence, graphs={**sentence.graphs, ROLES: roles})
        if sentence.tokens in events:
            columns = {**sentence.columns, HAPPENED: _happened(events[sentence.tokens])}
            sentence = replace(sentence, columns=columns)
        yield sentence


def _by_words(path: Path) -> dict[tuple[str, ...], dict[str, Any]]:
    return {tuple(record["tokens"]): record for record in read_records(path)}


def _with_phrases(roles: Graph, record: dict[str, Any]) -> Graph:
    phrases = {
        (edge.source, edge.target): (argument["start"], argument["end"])
        for proposition in record["propositions"]
        for argument in proposition["arguments"]
        for edge in roles.edges
        if edge.source == proposition["predicate"]
        and argument["start"] <= edge.target < argument["end"]
    }
    return replace(roles, phrases=phrases)


def _happened(record: dict[str, Any]) -> tuple[str, ...]:
    cells = ["_"] * len(record["tokens"])
    for event in record["events"]:
        vote = mean(sure if happened else -sure for happened, sure in event["votes"])
        if abs(vote) >= _LEAST_CONFIDENCE and event["predicate"] < len(cells):
            cells[event["predicate"]] = "yes" if vote > 0 else "no"
    return tuple(cells)


def ewt(corpora: Path, split: str) -> Iterator[Sentence]:
    """The graphs are from an older release than the trees, so they are joined by their words."""
    graphs: dict[tuple[str, ...], list[Sentence]] = {}
    for enhanced, roles in zip(
        formats.read(corpora / f"ewt-graphs/enhanced.{split}.sdp"),
        formats.read(corpora / f"ewt-graphs/srl.{split}.sdp"),
        strict=True,
    ):
        both = replace(enhanced, graphs={ENHANCED: enhanced.graph(), ROLES: roles.graph()})
        graphs.setdefault(enhanced.tokens, []).append(both)
    for tree in formats.read(corpora / f"ud-ewt/en_ewt-ud-{split}.conllu.gz"):
        own: dict[str, Graph] = {SYNTAX: tree.graph(SYNTAX)}
        if graphs.get(tree.tokens):
            own.update(graphs[tree.tokens].pop(0).graphs)
        columns = {"upos": tree.columns["upos"]}
        yield Sentence(tree.tokens, tree.lemmas, tree.pos, own, tree.id, columns=columns)
    for unmatched in graphs.values():
        yield from (
            Sentence(one.tokens, one.lemmas, graphs=one.graphs, id=one.id) for one in unmatched
        )


def letters(tokens: Iterable[str]) -> str:
    """What two spellings of one sentence share, however they were split and quoted."""
    return "".join(filter(str.isalnum, "".join(tokens).lower()))


def held_out(corpora: Path) -> set[str]:
    """The `letters` of every sentence that a score is reported on."""
    patterns = ("*/*.dev.sdp*", "*/*dev.conllu.gz", "deepbank-dm/dm.[io]*d.*", "sdp2015-trial/*")
    paths = [path for pattern in patterns for path in corpora.glob(pattern)]
    found = {letters(sentence.tokens) for path in paths for sentence in formats.read(path)}
    for name in ("litbank/dev.conll.gz", "gap/dev.tsv.gz"):
        documents = entities.read_marked(formats.resolve_one(corpora / name))
        found |= {letters(one.tokens) for own in documents for one in own.sentences}
    own = (Path(__file__).parents[1] / "benchmarks/data").glob("*.tsv")
    lines = (line for path in own for line in path.read_text().splitlines())
    carb = gzip.decompress((corpora / "carb/dev.txt.gz").read_bytes()).decode().splitlines()
    return found | {letters(line.split("\t")[0]) for line in (*lines, *carb)}
