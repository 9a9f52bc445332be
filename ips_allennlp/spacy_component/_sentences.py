"""A Doc as a parser takes it."""

from collections.abc import Iterator

import numpy
from spacy.attrs import SENT_START
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ips_allennlp.core.graph import Sentence
from ips_allennlp.documents import Document
from ips_allennlp.reading.markup import split_shown
from ips_allennlp.text import ENGLISH, TextSplitter, is_invisible


def document_from(doc: Doc) -> Document:
    return Document(doc.text, list(_sentences_of(doc)))


def _sentences_of(doc: Doc) -> Iterator[Sentence]:
    """The pipeline's own words, sentences and tags, without the tokens that cannot be seen."""
    if not doc.has_annotation("SENT_START"):
        _mark_sentences(doc)
    for span in doc.sents:
        if words := [word for word in span if not is_invisible(word.text)]:
            lemmas, tags = tuple(word.lemma_ for word in words), tuple(word.tag_ for word in words)
            yield Sentence(
                tuple(word.text for word in words),
                lemmas if all(lemmas) else None,
                tags if all(tags) else None,
                text=doc[words[0].i : words[-1].i + 1].text,
                offsets=tuple((word.idx, word.idx + len(word)) for word in words),
                text_start=words[0].idx,
            )


def _mark_sentences(doc: Doc) -> None:
    if doc.lang_ != ENGLISH:
        Sentencizer()(doc)
        return
    starts = [sentence.text_start for sentence in split_shown(doc.text, TextSplitter().sentences)][
        1:
    ]
    # Where one of spaCy's tokens lies across a boundary, the sentence begins with the next.
    firsts = numpy.searchsorted([word.idx for word in doc], starts)
    marks = numpy.full(len(doc), -1, numpy.int64)
    marks[[0, *firsts[firsts < len(doc)]]] = 1
    # Setting `is_sent_start` reads the whole Doc each time.
    doc.from_array([SENT_START], marks.view(numpy.uint64))
