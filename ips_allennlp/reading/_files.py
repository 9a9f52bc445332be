"""From a file of any kind to its documents. A kind's library is imported when it is first met."""

import gzip
import io
import os
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import display_name, marked_encoding, opened, pieces_of
from ips_allennlp.formats import Source
from ips_allennlp.reading._kinds import Kind, is_document, kind_of, markup_of
from ips_allennlp.reading._parquet import read_parquet
from ips_allennlp.reading._raw import EXTRACTED, RawDocument
from ips_allennlp.reading._record import documents_of
from ips_allennlp.reading._settings import Reading
from ips_allennlp.reading._texts import read_text
from ips_allennlp.reading.markup import is_page

if TYPE_CHECKING:
    from ips_allennlp.reading._mail import Attachment, Mail

_START_BYTES = 4096
# Mail within mail, or an attachment of one. Python's own parser goes little deeper.
_MOST_ENCLOSURES = 50


def read_file(
    source: Source | str | os.PathLike[str],
    reading: Reading,
    is_alone: bool = True,
    content: bytes | None = None,
) -> Iterator[RawDocument]:
    """Streams a file's documents, a long one in parts. With `content`, the path is only a name."""
    if not isinstance(source, Source):
        source = Source("", os.fspath(source))
    documents = _documents(source, reading, is_alone, content, depth=0)
    if reading.date is None:
        return documents
    return (replace(one, date=one.date or reading.date) for one in documents)


def _documents(
    source: Source, reading: Reading, is_alone: bool, content: bytes | None, depth: int
) -> Iterator[RawDocument]:
    name, source = display_name(source.path), replace(source, is_on_disk=content is None)
    with opened(source.path, content) as stream:
        start = stream.peek(_START_BYTES)[:_START_BYTES]
        kind = "text" if reading.format else kind_of(name, start)
        if kind == "text":
            yield from _text(stream, start, source, reading, is_alone)
            return
        if kind == "parquet":
            yield from _parquet(stream, name, reading, is_alone, source.is_on_disk)
            return
        try:
            for document in _extracted(stream, kind, name, reading, depth):
                kept = document.fields or dict.fromkeys(reading.keep_fields, "")
                yield replace(document, fields=kept, by_lines=reading.lines)
        except InputError as error:
            raise type(error)(error.cause, error.path or name, error.line) from None


def _text(
    stream: io.BufferedReader, start: bytes, source: Source, reading: Reading, is_alone: bool
) -> Iterator[RawDocument]:
    name, encoding = display_name(source.path), source.encoding
    is_html = markup_of(name) == "article" or is_page(start.decode("latin-1"))
    if is_html and not (encoding or marked_encoding(start)):
        page = _whole(stream, name, reading.limits)
        stream, encoding = io.BufferedReader(io.BytesIO(page)), _declared_encoding(page)
    return read_text(pieces_of(stream, name, reading.limits, encoding), source, reading, is_alone)


def _parquet(
    stream: io.BufferedReader, name: str, reading: Reading, is_alone: bool, is_on_disk: bool
) -> Iterator[RawDocument]:
    # Parquet is read from its end, which a pipe and gzip reach only by reading everything.
    is_streamed = is_on_disk and not isinstance(stream, gzip.GzipFile) and stream.seekable()
    file = stream if is_streamed else io.BytesIO(_whole(stream, name, reading.limits))
    records = read_parquet(file, reading, name, is_streamed)
    return documents_of(records, reading, name, None if is_alone else name)


def _declared_encoding(page: bytes) -> str | None:
    """Programs save a page as UTF-8 and leave its declaration, which is then untrue."""
    if page.decode("utf-8", "ignore").encode() == page:
        return None
    from w3lib.encoding import html_body_declared_encoding

    return html_body_declared_encoding(page)


def _whole(stream: io.BufferedReader, name: str, limits: Limits) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(2**20):
        chunks.append(chunk)
        if (size := size + len(chunk)) > limits.max_unpacked_bytes:
            raise InputError(limits.too_large(), name)
    return b"".join(chunks)


def _extracted(
    stream: io.BufferedReader, kind: Kind, name: str, reading: Reading, depth: int
) -> Iterator[RawDocument]:
    limits = reading.limits
    if kind == "mailbox":
        from ips_allennlp.reading._mail import mailbox_messages

        for number, message in enumerate(mailbox_messages(stream, limits), 1):
            yield from _mail_or_fault(message, f"{name}#{number}", reading, depth)
        return
    content = _whole(stream, name, limits)
    if kind == "pdf":
        from ips_allennlp.reading.pdf import read_pdf

        yield _named(read_pdf(content, limits), name)
    elif kind == "word":
        from ips_allennlp.reading.word import read_word

        yield _named(read_word(content, limits), name)
    elif kind == "outlook":
        from ips_allennlp.reading._outlook import read_outlook

        yield from _with_attachments(read_outlook(content, limits), name, reading, depth)
    else:
        from ips_allennlp.reading._mail import read_mail

        yield from _with_attachments(read_mail(content, limits), name, reading, depth)


def _named(document: RawDocument, name: str) -> RawDocument:
    return replace(document, name=name, markup="none", origin=Origin(name, None, EXTRACTED))


def _mail_or_fault(
    message: bytes, name: str, reading: Reading, depth: int
) -> Iterator[RawDocument]:
    """A bad message is a bad record, past which its mailbox can be read on."""
    from ips_allennlp.reading._mail import read_mail

    try:
        yield from _with_attachments(read_mail(message, reading.limits), name, reading, depth)
    except InputError as error:
        yield _named(RawDocument(error=InputError(error.cause, name)), name)


def _with_attachments(
    mail: "Mail", name: str, reading: Reading, depth: int
) -> Iterator[RawDocument]:
    """The body, and each attachment as a document of its own."""
    attached: list[RawDocument] = []
    passed_over = list(mail.body.passed_over)
    for attachment in mail.attachments:
        try:
            own = list(_attached(attachment, f"{name}/{attachment.name}", reading, depth + 1))
        except InputError as error:
            passed_over.append(f"the attachment {attachment.name}: {error.cause}")
            continue
        for one in own:
            marks = [(start, {**mail.sending, **traits}) for start, traits in one.marks]
            attached.append(replace(one, marks=[(0, mail.sending), *marks]))
    yield _named(replace(mail.body, passed_over=tuple(passed_over)), name)
    yield from attached


def _attached(
    attachment: "Attachment", name: str, reading: Reading, depth: int
) -> Iterator[RawDocument]:
    if depth > min(_MOST_ENCLOSURES, reading.limits.max_nesting):
        raise InputError("it is enclosed in too many other messages")
    content = attachment.content
    if not isinstance(content, bytes):
        yield from _with_attachments(content, name, reading, depth)
        return
    if not is_document(name, content[:_START_BYTES], attachment.encoding):
        raise InputError("it is no document")
    source = Source("", name, encoding=attachment.encoding)
    for document in _documents(source, reading, False, content, depth):
        if document.error is not None:
            raise document.error
        yield document
