"""PropBank's example sentences, each of which annotates one predicate with spans."""

import re
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ips_allennlp.core.graph import (
    LIGHT_SENSE,
    PREDICATING_NOUN,
    ROLES,
    SYNTAX,
    Edge,
    Graph,
    Sentence,
)
from ips_allennlp.runtime import Parser
from recipes import gold
from recipes.gold import letters
from recipes.light_verbs import LIGHT_VERB

# The files are searched for these, since two of them are not well-formed as a whole.
_PARTS = re.compile(r'<roleset [^>]*?id="([^"]+)"|<example\b.*?</example>', re.DOTALL)
_TRACE = re.compile(r"\*.*|\[.*\]-\d|0")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_MAX_WORDS = 40


class Example(NamedTuple):
    tokens: tuple[str, ...]
    predicate: int
    sense: str
    arguments: list[tuple[str, range]]


Examples = dict[tuple[str, ...], list[Example]]


def read_examples(corpora: Path) -> Examples:
    """The usable examples by their words. One sentence may serve several senses."""
    found: Examples = {}
    held_out = gold.held_out(corpora)
    for example in _examples(corpora / "propbank-frames.tar.gz"):
        if letters(example.tokens) not in held_out:
            found.setdefault(example.tokens, []).append(example)
    return found


def _examples(archive: Path) -> Iterator[Example]:
    with tarfile.open(archive) as files:
        for member in files:
            content = files.extractfile(member) if member.name.endswith(".xml") else None
            sense = ""
            for part in _PARTS.finditer(content.read().decode() if content else ""):
                sense = part[1] or sense
                if not part[1] and (example := _example(part[0], sense)):
                    yield example


def _example(source: str, sense: str) -> Example | None:
    """None for an example with traces, or whose offsets do not match its words."""
    try:
        element = ElementTree.fromstring(source)
        words = (element.findtext("text") or "").split()
        (relation,) = element.iter("rel")
        places = [int(place) for place in relation.attrib["relloc"].split()]
        spans = [
            (argument, range(int(argument.attrib["start"]), int(argument.attrib["end"]) + 1))
            for argument in element.iter("arg")
        ]
        is_aligned = all(
            own and letters(words[place] for place in own) == letters(marked.text or "")
            for marked, own in [(relation, places), *spans]
        )
    except (ElementTree.ParseError, ValueError, KeyError, IndexError):
        return None
    # EWT's test set is not at hand to check against, so all that PropBank took from EWT goes.
    is_from_ewt = re.search("ewt|google.?web|english.?web", element.get("src", ""), re.IGNORECASE)
    if (
        not is_aligned
        or is_from_ewt
        or len(words) > _MAX_WORDS
        or any(map(_TRACE.fullmatch, words))
    ):
        return None
    arguments = [(argument.attrib["type"], span) for argument, span in spans]
    return Example(tuple(_BRACKETS.get(word, word) for word in words), places[0], sense, arguments)


def example_sentences(examples: Examples, parser: Parser) -> Iterator[Sentence]:
    """The parser gives only the phrases' head words, and the lemmas that list the senses."""
    for parse in parser.parse_sentences(map(Sentence, examples), [SYNTAX], facts=False):
        roles = example_roles(parse, examples[parse.tokens])
        yield replace(parse, graphs={ROLES: roles}, names=None)


def example_roles(parse: Sentence, examples: list[Example]) -> Graph:
    """The annotated predicates' senses, roles and phrases. The parse's tree gives the heads."""
    heads = {edge.target: edge for edge in parse.graph(SYNTAX).edges}
    by_predicate = {example.predicate: example for example in examples}
    edges, phrases = [], {}
    for predicate, example in by_predicate.items():
        for role, span in example.arguments:
            # The span's head is the word whose own head is outside it, a content word if any.
            outer = [word for word in span if word not in heads or heads[word].source not in span]
            minor = ("punct", "case", "mark", "det", "cc", "aux", "cop")
            head = min(outer or span, key=lambda word: word in heads and heads[word].label in minor)
            if head != predicate:
                edges.append(Edge(predicate, head, role))
                phrases[predicate, head] = span.start, span.stop
    frames = {word: example.sense for word, example in by_predicate.items()}
    # An example of a noun marks its light verb, and is silent on that verb's own sense and role.
    for noun, verb, role, *_ in list(edges):
        if role == LIGHT_VERB and verb not in frames and parse.lemmas:
            frames[verb] = parse.lemmas[verb].lower() + LIGHT_SENSE
            edges.append(Edge(verb, noun, PREDICATING_NOUN))
    return Graph(tuple(sorted(edges)), (), frames, phrases=phrases, is_partial=True)


def with_examples(parse: Sentence, examples: list[Example]) -> Sentence:
    """A teacher's parse, in which each annotated predicate has PropBank's own sense and roles."""
    roles, own = parse.graph(ROLES), example_roles(parse, examples)
    edges = [*(edge for edge in roles.edges if edge.source not in own.frames), *own.edges]
    phrases = {ends: span for ends, span in roles.phrases.items() if ends[0] not in own.frames}
    both = Graph(
        tuple(sorted(edges)), (), {**roles.frames, **own.frames}, phrases=phrases | own.phrases
    )
    return replace(parse, graphs={**parse.graphs, ROLES: both})
