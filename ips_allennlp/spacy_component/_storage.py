"""Keeps parses in a Doc's `user_data`, as JSON, so that they go wherever spaCy takes the Doc.

Each sentence has a key shaped like that of a span's extension. `Span.as_doc` and `Doc.from_docs`
move such keys with the text, but `as_doc` also copies those that lie outside the span. So a key
holds a digest of its sentence, and counts only where the Doc really has that text.
"""

import hashlib
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.reading.markup import split_shown
from ips_allennlp.spacy_component._json import JsonDocument, record_of, sentence_from
from ips_allennlp.text import TextSplitter, is_invisible

_EXTENSION, _NAME = "._.", "ips_allennlp:"
# Version 0.1.0 kept one list of all the sentences under this key.
_OLD_KEY = "ips_allennlp"
# This marks a Doc that was parsed and has no words.
_EMPTY_KEY = (_EXTENSION, _NAME, 0, 0)


class _Stored:
    """One sentence's parse, which is decoded when it is first needed."""

    def __init__(self, start: int, text: str, content: str) -> None:
        self.start, self.text, self._content = start, text, content
        self.end = start + len(text)

    @cached_property
    def sentence(self) -> ParsedSentence:
        return sentence_from(json.loads(self._content), self.start)

    def is_in(self, doc: Doc) -> bool:
        span = doc.char_span(self.start, self.end, alignment_mode="expand")
        return span is not None and span.text.startswith(self.text, self.start - span.start_char)


class _Index:
    """The parses that belong to a Doc's text, in order."""

    def __init__(self, doc: Doc) -> None:
        self.stamp = _stamp(doc)
        self.text, self.words = doc.text, _words(doc)
        self.stored: list[_Stored] = []
        # Where two sentences claim the same text, the longer is kept.
        for one in sorted(_matching(doc.user_data, self.text), key=lambda s: (s.start, -s.end)):
            if not self.stored or one.start >= self.stored[-1].end:
                self.stored.append(one)
        self._starts = [one.start for one in self.stored]
        self._is_marked = any(map(_is_ours, doc.user_data))

    def starting_in(self, start: int, end: int) -> list[_Stored]:
        return self.stored[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def overlapping(self, start: int, end: int) -> list[_Stored]:
        first = max(0, bisect_left(self._starts, start) - 1)
        return [
            one for one in self.stored[first : bisect_left(self._starts, end)] if one.end > start
        ]

    @cached_property
    def sentences(self) -> list[ParsedSentence] | None:
        """None unless every word is parsed, so that no sentence is missing in silence."""
        ends = [0, *(one.end for one in self.stored)]
        gaps = [self.text[a:b] for a, b in zip(ends, [*self._starts, len(self.text)], strict=True)]
        is_whole = all(map(is_invisible, gaps)) or all(
            self.overlapping(*span) for span in _shown_words(self.text)
        )
        return [one.sentence for one in self.stored] if self._is_marked and is_whole else None

    @cached_property
    def document(self) -> Document | None:
        if self.sentences is None:
            return None
        words: Counter[str | None] = Counter()
        for one in self.sentences:
            words[one.block.language] += len(one.tokens)
        language = max(words, key=words.__getitem__, default=None)
        return JsonDocument(self.text, self.sentences, language)


_INDEXES: "WeakKeyDictionary[Doc, _Index]" = WeakKeyDictionary()


def document_of(doc: Doc) -> Document | None:
    return _checked_index(doc).document


def sentences_of(doc: Doc) -> list[ParsedSentence] | None:
    """Without the records for JSON that a document's sentences also are, and so sooner."""
    return _checked_index(doc).sentences


def _checked_index(doc: Doc) -> _Index:
    if _index(doc).words != _words(doc):
        del _INDEXES[doc]
    return _index(doc)


def sentence_of(span: Span) -> ParsedSentence | None:
    """The first sentence that begins in a span."""
    found = _index(span.doc).starting_in(span.start_char, span.end_char)
    return found[0].sentence if found and found[0].is_in(span.doc) else None


def sentences_touching(span: Span) -> list[ParsedSentence]:
    found = _index(span.doc).overlapping(span.start_char, span.end_char)
    return [one.sentence for one in found if one.is_in(span.doc)]


def set_document(doc: Doc, value: Iterable[Sentence | dict[str, Any]] | None) -> None:
    """Replaces a Doc's parses. `Doc.from_json` gives them as records, and None removes them."""
    text, entries = doc.text, {}
    for one in value or ():
        if isinstance(one, Sentence):
            sentence, language = ParsedSentence.of(one), getattr(value, "language", None)
        else:
            sentence, language = sentence_from(one, one.get("text_start", 0)), one.get("language")
        start = sentence.text_start
        if not (sentence.text and sentence.offsets and text.startswith(sentence.text, start)):
            raise InputError("the parse is not of this Doc's text")
        key = (_EXTENSION, _name(sentence.text), start, start + len(sentence.text))
        entries[key] = json.dumps(record_of(sentence, language))
    for old in list(filter(_is_ours, doc.user_data)):
        del doc.user_data[old]
    if value is not None:
        doc.user_data.update(entries or {_EMPTY_KEY: ""})
    _INDEXES.pop(doc, None)


def _index(doc: Doc) -> _Index:
    index = _INDEXES.get(doc)
    if index is None or index.stamp != _stamp(doc):
        index = _INDEXES[doc] = _Index(doc)
    return index


def _stamp(doc: Doc) -> tuple[int, ...]:
    """This changes when a Doc is filled anew, and costs the same however long the Doc is."""
    length = doc[-1].idx + len(doc[-1]) if len(doc) else 0
    return length, id(doc.user_data), len(doc.user_data)


def _words(doc: Doc) -> bytes:
    """This tells texts apart as `doc.text` does, in a small part of the time."""
    return doc.to_array(["ORTH", "SPACY"]).tobytes()


def _matching(user_data: Mapping[Any, Any], text: str) -> Iterator[_Stored]:
    for content in user_data.get(_OLD_KEY, ()):
        record = json.loads(content)
        if text.startswith(record["text"], start := record.get("text_start", 0)):
            yield _Stored(start, record["text"], content)
    for key, content in user_data.items():
        if _is_ours(key) and key != _OLD_KEY:
            _, name, start, end = key
            if 0 <= start < end <= len(text) and name == _name(text[start:end]):
                yield _Stored(start, text[start:end], content)


def _shown_words(text: str) -> Iterator[tuple[int, int]]:
    """Where the words lie that a reader sees. Markup between sentences needs no parse."""
    for sentence in split_shown(text, TextSplitter().sentences):
        words = zip(sentence.tokens, sentence.offsets or (), strict=True)
        yield from (span for word, span in words if word.isalpha())


def _is_ours(key: Any) -> bool:
    if isinstance(key, tuple) and len(key) == 4:
        return key[0] == _EXTENSION and key[1].startswith(_NAME)
    return key == _OLD_KEY


def _name(text: str) -> str:
    return _NAME + hashlib.blake2b(text.encode("utf-8"), digest_size=8).hexdigest()
