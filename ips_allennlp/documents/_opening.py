"""A user's file as documents that a parser takes."""

import os
from collections.abc import Iterator

from ips_allennlp.documents._document import Document
from ips_allennlp.formats import Source
from ips_allennlp.reading import Reading, read_file

_AS_FOUND = Reading()


def read_documents(
    source: Source | str | os.PathLike[str], reading: Reading = _AS_FOUND, is_alone: bool = True
) -> Iterator[Document]:
    """Streams a file's documents, a long one in parts. A bad record has its `error`.

    Unless the file `is_alone`, its records say which file they are from, and prose is read as
    such although a field is named.
    """
    return (Document(**vars(one)) for one in read_file(source, reading, is_alone))


def read_bytes(
    name: str, content: bytes, reading: Reading = _AS_FOUND, encoding: str | None = None
) -> Iterator[Document]:
    """The same for a file that is in memory, as an upload is."""
    source = Source("", name, encoding=encoding)
    return (Document(**vars(one)) for one in read_file(source, reading, content=content))
