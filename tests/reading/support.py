"""Reading without a model: a file's sentences, as far as their words."""

from ips_allennlp.documents import Document, Reading, joined, read_bytes
from ips_allennlp.runtime import Parser
from tests.propositions.made import StandInBackend

PARSER = Parser(StandInBackend())


def sentences(text, markup="auto"):
    (document,) = joined(PARSER.split([Document(text, markup=markup)]))
    return document


def texts(document):
    return [" ".join(one.readable_text.split()) for one in document]


def seen(text, markup="auto"):
    return texts(sentences(text, markup))


def documents(name, content, **settings):
    content = content.encode() if isinstance(content, str) else content
    return list(joined(PARSER.split(read_bytes(name, content, Reading(**settings)))))


def blocks(document, *names):
    """Each sentence, with these fields of its block."""
    return [
        (text, *(getattr(one.block, name) for name in names))
        for text, one in zip(texts(document), document, strict=True)
    ]
