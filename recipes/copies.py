"""All the copies that teach what the corpora lack."""

from collections.abc import Iterable, Iterator
from math import ceil

from ips_allennlp.core.graph import SYNTAX, Sentence
from recipes.fragments import fragments
from recipes.light_verbs import with_plain_objects
from recipes.questions import questions
from recipes.restyling import lettered, mistyped, restyled


def english_copies(sentences: Iterable[Sentence], share: float) -> Iterator[Sentence]:
    """`share` is that of the simple clauses which become fragments, and which become questions."""
    trees = [one for one in sentences if SYNTAX in one.graphs]
    short = [*fragments(trees, share), *questions(trees, share)]
    yield from short
    yield from restyled(trees)
    yield from lettered(trees)
    yield from with_plain_objects(trees, copies=ceil(4 * share))
    yield from mistyped([*trees, *short, *short])
