"""Outlook's `.msg` files. python-oxmsg parses them."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import olefile
from compressed_rtf import decompress
from oxmsg import Message
from oxmsg.properties import Properties
from striprtf.striprtf import rtf_to_text

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import NoDocumentError
from ips_allennlp.reading._mail import Attachment, Body, Mail, mail_of

_COMPRESSED_RTF = 0x1009
_ENCLOSED_MESSAGE = "__substg1.0_3701000D"
# The properties of an enclosed message follow a shorter header than those of a file's own.
_ENCLOSED_HEADER = 24


class _Enclosed(Message):
    @property
    def _properties(self) -> Properties:
        return Properties(self._storage, _ENCLOSED_HEADER)


def read_outlook(content: bytes, limits: Limits) -> Mail:
    """Older Office files and locked ones have the same container, and are refused by name."""
    try:
        with olefile.OleFileIO(io.BytesIO(content)) as container:
            if container.exists("EncryptedPackage"):
                raise NoDocumentError("this Office file is locked; save it without its password")
            if container.exists("WordDocument"):
                raise NoDocumentError("this is Word's old format; save it as .docx")
            if not container.exists("__properties_version1.0"):
                raise NoDocumentError("this file is an Office file; save it as CSV or text")
        return _mail(Message.load(content), limits)
    except InputError:
        raise
    except (OSError, ValueError, LookupError, struct.error, RecursionError) as error:
        raise InputError(f"this Office or Outlook file is damaged ({error})") from None


def _mail(message: Message, limits: Limits) -> Mail:
    return mail_of(
        [_body(message)],
        _attachments(message, limits),
        limits,
        author=message.sender or "",
        date=message.sent_date,
        subject=message.subject.rstrip("\0"),
    )


def _body(message: Message) -> Body:
    if html := message.html_body:
        return Body(html, is_html=True)
    rich = None if message.body else message.properties.binary_prop_value(_COMPRESSED_RTF)
    text = rtf_to_text(decompress(rich).decode("latin-1")) if rich else message.body
    return Body(text or "", is_html=False)


def _attachments(message: Message, limits: Limits) -> Iterator[Attachment]:
    for one in message.attachments:
        # The library has no other way to a message that is attached to another.
        storage: Any = one._storage  # noqa: SLF001
        enclosed = next((own for own in storage.storages if own.name == _ENCLOSED_MESSAGE), None)
        name = (one.file_name or "").rstrip("\0")
        if enclosed is not None and any(own.name.startswith("__prop") for own in enclosed.streams):
            yield Attachment(name or "message.msg", _mail(_Enclosed(enclosed), limits))
        else:
            yield Attachment(name or "attachment", one.file_bytes or b"")
