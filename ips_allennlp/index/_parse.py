"""A sentence's words and tree, as the column `parse` holds them."""

from collections.abc import Sequence

import msgspec

from ips_allennlp.core.graph import SYNTAX, Edge, Graph, Sentence
from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.formats import json_line
from ips_allennlp.languages import ENGLISH
from ips_allennlp.languages.nouns import in_english
from ips_allennlp.propositions import Mention, Tree, shift_to_document


class Parse(msgspec.Struct, omit_defaults=True):
    """A root's head is -1. `offsets` count from the sentence's first character, two for a token.

    `written` is the text that they index, if that has markup which the sentence's text lacks.
    """

    tokens: Sequence[str]
    lemmas: Sequence[str]
    upos: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int]
    labels: Sequence[str]
    offsets: Sequence[int]
    written: str | None = None


_DECODER = msgspec.json.Decoder(Parse)


def encoded(tree: Tree) -> str:
    sentence = tree.sentence
    offsets = [end - sentence.text_start for span in sentence.offsets or () for end in span]
    written = None if sentence.plain_text is None else sentence.text
    words = sentence.tokens, tree.lemmas, tree.upos, sentence.pos or ()
    parse = Parse(*words, tree.heads, tree.labels, offsets, written)
    try:
        return msgspec.json.encode(parse).decode()
    except UnicodeEncodeError:
        return without_surrogates(json_line(msgspec.to_builtins(parse)))


def characters_of(sentence: Sentence) -> tuple[int | None, int | None]:
    if not (sentence.offsets and sentence.text):
        return None, None
    start = sentence.text_start + shift_to_document(sentence)
    return start, start + len(sentence.text)


def tree_of(
    parse: str, text: str, start_char: int | None, language: str | None, mentions: Sequence[Mention]
) -> Tree:
    """Its characters are the document's, and its nouns' lemmas English where that is known."""
    own = _DECODER.decode(parse)
    lemmas = [
        in_english(lemma, word, language or ENGLISH) if upos == "NOUN" else lemma
        for lemma, word, upos in zip(own.lemmas, own.tokens, own.upos, strict=True)
    ]
    ends = [] if start_char is None else [start_char + end for end in own.offsets]
    arcs = enumerate(zip(own.heads, own.labels, strict=True))
    edges = tuple([Edge(head, word, label) for word, (head, label) in arcs if head >= 0])
    sentence = Sentence(
        tuple(own.tokens),
        tuple(lemmas),
        tuple(own.tags) or None,
        {SYNTAX: Graph(edges, tuple([word for word, head in enumerate(own.heads) if head < 0]))},
        text=own.written or text,
        offsets=tuple(zip(ends[::2], ends[1::2], strict=True)) or None,
        text_start=start_char or 0,
        columns={"upos": tuple(own.upos)},
        plain_text=None if own.written is None else text,
    )
    return Tree(sentence, language, mentions)
