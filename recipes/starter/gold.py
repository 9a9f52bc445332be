"""The corpora that people labelled, as sentences that each hold all their graphs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.graph import ENHANCED, ROLES, SYNTAX, Graph, Sentence


def gold_sentences(corpora: Path, split: str) -> Iterator[Sentence]:
    yield from _ewt(corpora, split)
    # Redwoods' tags and lemmas are automatic, so only its graphs are kept.
    for sentence in formats.read(corpora / f"redwoods-dm/dm.{split}.sdp.gz"):
        yield Sentence(sentence.tokens, graphs={"dm": sentence.graph()}, id=sentence.id)


def _ewt(corpora: Path, split: str) -> Iterator[Sentence]:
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
        yield from (Sentence(one.tokens, graphs=one.graphs, id=one.id) for one in unmatched)


def letters(tokens: Iterable[str]) -> str:
    """What two spellings of one sentence share, however they were split and quoted."""
    return "".join(filter(str.isalnum, "".join(tokens).lower()))


def held_out(corpora: Path) -> set[str]:
    """The `letters` of every sentence that a score is reported on."""
    patterns = ("*/*.dev.sdp*", "*/*-dev.conllu.gz", "deepbank-dm/dm.[io]*d.*", "sdp2015-trial/*")
    paths = [path for pattern in patterns for path in corpora.glob(pattern)]
    found = {letters(sentence.tokens) for path in paths for sentence in formats.read(path)}
    own = (Path(__file__).parents[2] / "benchmarks/data").glob("*.tsv")
    lines = (line for path in own for line in path.read_text().splitlines())
    return found | {letters(line.split("\t")[0]) for line in lines}
