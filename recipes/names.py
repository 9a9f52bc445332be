"""The corpora of names, brought to the conventions of Universal NER's English."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path

from ips_allennlp.core.graph import SYNTAX, Sentence
from ips_allennlp.core.names import OTHER, TYPES, Name
from ips_allennlp.runtime import Parser
from recipes.json_lines import read_records

# Only training files mark the last, so it is never scored.
SCORED_TYPES = [kind for kind in TYPES if kind != OTHER]


def read_names(corpora: Path, corpus: str, split: str) -> Iterator[Sentence]:
    """Of names that overlap, as a few in Re-DocRED do, the first and longest stays."""
    for record in read_records(corpora / f"names/{corpus}.{split}.jsonl.gz"):
        names: list[Name] = []
        for one in sorted(record["names"], key=lambda one: (one["start"], -one["end"])):
            if one["type"] in TYPES and (not names or names[-1].end <= one["start"]):
                names.append(Name(**one))
        yield Sentence(tuple(record["tokens"]), id=record.get("id"), names=tuple(names))


def with_names(sentences: Iterable[Sentence], named: Iterable[Sentence]) -> Iterator[Sentence]:
    """A treebank's sentences, with the names that people marked on the same words."""
    by_words = {one.tokens: one.names for one in named}
    yield from (replace(one, names=by_words.get(one.tokens)) for one in sentences)


def encyclopedic(corpora: Path) -> Iterator[Sentence]:
    for corpus in ("docred", "wikigold"):
        yield from read_names(corpora, corpus, "train")


def conventional(sentences: Iterable[Sentence], parser: Parser) -> Iterator[Sentence]:
    """The parser gives only the tags by which the conventions are changed."""
    for one, parse in _with_parses(sentences, parser):
        yield replace(one, names=tuple(_conventional(name, parse) for name in one.names or ()))


def _conventional(name: Name, parse: Sentence) -> Name:
    """Re-DocRED has "the" in "the United States", and takes "French" for a place."""
    if parse.tokens[name.start] == "the" and name.end - name.start > 1:
        name = name._replace(start=name.start + 1)
    is_adjective = (parse.upos or ())[name.end - 1] == "ADJ" and name.type != "person"
    return name._replace(type=OTHER) if is_adjective else name


def self_labelled(sentences: Iterable[Sentence], parser: Parser) -> Iterator[Sentence]:
    """A treebank's sentences, with the names that a model finds. These are model-labelled."""
    for one, parse in _with_parses(sentences, parser):
        yield checked_by_tags(
            replace(one, names=tuple(Name(*own[:3]) for own in parse.names or ()))
        )


def checked_by_tags(sentence: Sentence) -> Sentence:
    """A model would learn its own mistakes, and the treebank's tags show the two commonest.

    A lone common word is no name, although a German noun has a name's capital. A name that
    stops before a further proper noun may be cut short, so its sentence teaches no names.
    """
    tags, names = sentence.upos or (), []
    for name in sentence.names or ():
        is_common = tags[name.start] not in ("PROPN", "X", "ADJ")
        is_an_acronym = len(word := sentence.tokens[name.start]) > 2 and word.isupper()
        if name.end - name.start > 1 or is_an_acronym or not is_common:
            is_an_adjective = tags[name.start : name.end] == ("ADJ",)
            names.append(name._replace(type=OTHER) if is_an_adjective else name)
    ends = {name.end for name in names} - {name.start for name in names} - {len(tags)}
    is_cut = any(tags[end] == "PROPN" for end in ends)
    return replace(sentence, names=None if is_cut else tuple(names))


def _with_parses(
    sentences: Iterable[Sentence], parser: Parser
) -> Iterator[tuple[Sentence, Sentence]]:
    given, asked = tee(sentences)
    words = (Sentence(one.tokens) for one in asked)
    yield from zip(given, parser.parse_sentences(words, [SYNTAX], facts=False), strict=True)
