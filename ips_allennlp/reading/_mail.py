"""E-mail, one message or a mailbox of them. Python's `email` parses it."""

import mimetypes
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from datetime import datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import NamedTuple

from w3lib.encoding import resolve_encoding

from ips_allennlp.core.blocks import MESSAGE
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import EmptyFileError, without_surrogates
from ips_allennlp.reading._kinds import ENVELOPE
from ips_allennlp.reading._raw import RawDocument
from ips_allennlp.reading.markup import BREAK, Mark, Traits, shown_mail
from ips_allennlp.reading.markup.attribution import sender
from ips_allennlp.reading.markup.dates import stated_date

_ESCAPED_FROM = re.compile(rb">+From ")
_PADDED = re.compile(r"=[ \t]+(?=\r?\n)")
_LOCKED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


class Attachment(NamedTuple):
    name: str
    content: "bytes | Mail"
    encoding: str | None = None


class Body(NamedTuple):
    text: str
    is_html: bool


class Mail(NamedTuple):
    """`sending` has its sender and its date, which are those of its attachments too."""

    body: RawDocument
    sending: Traits
    attachments: list[Attachment]


def mail_of(
    bodies: Iterable[Body],
    attachments: Iterable[Attachment],
    limits: Limits,
    *,
    author: str,
    date: datetime | str | None,
    subject: str,
) -> Mail:
    day = date.isoformat(timespec="seconds") if isinstance(date, datetime) else date
    sending = {"speaker": sender(without_surrogates(author)), "date": day}
    about = {"kind": MESSAGE, **sending, "title": without_surrogates(subject).strip() or None}
    text, marks = "", list[Mark]()
    for body in bodies:
        shown = shown_mail(body.text.replace("\0", ""), body.is_html, limits)
        text += BREAK * bool(text)
        marks += ((len(text) + start, {**about, **traits}) for start, traits in shown.marks())
        text += shown.text
    return Mail(RawDocument(text, marks=marks), sending, list(_named_apart(attachments)))


def _named_apart(attachments: Iterable[Attachment]) -> Iterator[Attachment]:
    names: set[str] = set()
    for number, one in enumerate(attachments, 1):
        name = without_surrogates(re.split(r"[/\\]", one.name)[-1])
        name = f"{number}-{name}" if name in names else name
        names.add(name)
        yield one._replace(name=name)


def mailbox_messages(lines: Iterable[bytes], limits: Limits) -> Iterator[bytes]:
    """Python's `mailbox` needs a file that it can seek in, which a pipe or an upload is not."""
    held: list[bytes] = []
    size = 0
    for line in lines:
        if line.startswith(b"From ") and ENVELOPE.match(line):
            if held:
                yield b"".join(held)
            held, size = [], 0
            continue
        held.append(line[1:] if _ESCAPED_FROM.match(line) else line)
        if (size := size + len(line)) > limits.max_unpacked_bytes:
            raise InputError(limits.too_large())
    yield b"".join(held)


def read_mail(content: bytes, limits: Limits) -> Mail:
    if not content.strip():
        raise EmptyFileError("the file is empty")
    content = content.removeprefix(BOM_UTF8)
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    try:
        message = message_from_bytes(content, policy=policy.default)
        return _mail(message, limits)
    except RecursionError:
        raise InputError("the message's parts are nested too deeply to be read") from None


def _mail(message: EmailMessage, limits: Limits) -> Mail:
    if message.get_content_type() in _LOCKED:
        raise InputError("this message is encrypted; save it again from your mail program, opened")
    parts = list(_parts(message, limits, 1))
    written = _header(message, "date")
    return mail_of(
        (one for one in parts if isinstance(one, Body)),
        (one for one in parts if isinstance(one, Attachment)),
        limits,
        author=_header(message, "from"),
        date=stated_date(written) if written else None,
        subject=_header(message, "subject"),
    )


def _header(message: EmailMessage, name: str) -> str:
    try:
        return str(message[name] or "")
    except (ValueError, IndexError, AttributeError):
        # Python's parser stumbles over some malformed addresses.
        return next(value for key, value in message.raw_items() if key.lower() == name)


def _parts(part: EmailMessage, limits: Limits, depth: int) -> Iterator[Body | Attachment]:
    if depth > limits.max_nesting:
        raise InputError(limits.too_deep())
    kind, name = part.get_content_type(), part.get_filename()
    if kind == "message/rfc822":
        yield Attachment(name or "message.eml", _mail(part.get_content(), limits))
    elif kind == "multipart/alternative" and part.is_multipart():
        # The last is the richest, and shows what is struck out or quoted.
        choices = [list(_parts(one, limits, depth + 1)) for one in _inner(part)]
        worded = (own for own in reversed(choices) if any(map(_has_words, own)))
        yield from next(worded, choices[-1] if choices else [])
    elif part.is_multipart():
        for one in _inner(part):
            yield from _parts(one, limits, depth + 1)
    elif kind.startswith("multipart/"):
        raise InputError("the message is damaged: its parts have no boundary")
    elif kind in ("text/plain", "text/html") and not (part.is_attachment() or name):
        yield Body(_text(part), kind == "text/html")
    else:
        name = name or f"attachment{mimetypes.guess_extension(kind) or ''}"
        yield Attachment(name, _content(part), _encoding(part))


def _inner(part: EmailMessage) -> list[EmailMessage]:
    return [one for one in part.iter_parts() if isinstance(one, EmailMessage)]


def _has_words(part: Body | Attachment) -> bool:
    return isinstance(part, Body) and bool(part.text.strip())


def _content(part: EmailMessage) -> bytes:
    if _header(part, "content-transfer-encoding").strip().lower() == "quoted-printable":
        # Spaces that were added to a line on its way are no part of it, and Python keeps them.
        written = str(part.get_payload())
        if _PADDED.search(written):
            part.set_payload(_PADDED.sub("=", written))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _encoding(part: EmailMessage) -> str | None:
    """Mail programs mean by a charset's name what browsers do. ASCII is the default for any."""
    charset = part.get_content_charset()
    return None if charset in (None, "us-ascii") else resolve_encoding(charset)


def _text(part: EmailMessage) -> str:
    try:
        text = _content(part).decode(_encoding(part) or "utf-8")
    except UnicodeError:
        charset = part.get_content_charset() or "UTF-8"
        raise InputError(f"the message's text is not in {charset}, as its header says") from None
    if str(part.get_param("format")).lower() != "flowed":
        return text
    # A space before a line end says that the line goes on.
    is_cut = str(part.get_param("delsp")).lower() == "yes"
    return re.sub(r"(?<!\n--) \r?\n(?:>+ ?)?", "" if is_cut else " ", text)
