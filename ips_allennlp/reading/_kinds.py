"""What kind of file a name and the first bytes show."""

import os
import re
from typing import Literal

from ips_allennlp.core.lines import PARQUET_MAGIC, marked_encoding, not_text
from ips_allennlp.reading.markup import Markup

Kind = Literal["pdf", "word", "outlook", "mail", "mailbox", "parquet", "text"]

_MARKUPS: dict[str, Markup] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "article"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
}
_MAILS: dict[str, Kind] = {".eml": "mail", ".mbox": "mailbox"}
# For a dialog that chooses files. A file of any other name is read too, if it is text.
EXTENSIONS = (
    *(".txt", ".pdf", ".docx", ".msg", *_MAILS, *_MARKUPS, ".srt", ".vtt", ".sbv", ".ass", ".ssa"),
    *(".csv", ".tsv", ".json", ".jsonl", ".parquet", ".gz"),
)
# Text that is meant for a machine, and files whose first bytes may pass for text.
_NO_DOCUMENTS = frozenset(
    """.js .mjs .ts .jsx .tsx .css .scss .map .svg .py .ipynb .sh .bat .ps1 .c .h .cpp .java .go
    .rs .rb .php .sql .yaml .yml .toml .ini .cfg .lock .xml .plist .url .webloc .ics .vcf .p7s .asc
    .eps .ps .png .jpg .jpeg .gif .webp .bmp .tif .tiff .ico .heic .mp3 .mp4 .wav .mov .woff .woff2
    .ttf .zip .xlsx .xls .pptx .ppt .doc .odt .ods .odp .epub""".split()
)
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ENVELOPE = re.compile(rb"From \S+ +.*\d\d:\d\d.*\d{4}")
_FIELD = re.compile(rb"[\w-]+:")
# Only mail programs write these, so a memo that begins with "From:" stays plain text.
_OF_TRANSPORT = re.compile(
    rb"(?mi)^(received|return-path|message-id|mime-version|content-type|content-transfer-encoding):"
)


def extension(name: str) -> str:
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]


def markup_of(name: str) -> Markup:
    return _MARKUPS.get(extension(name), "auto")


def kind_of(name: str, start: bytes) -> Kind:
    own = extension(name)
    if start.startswith(b"%PDF-") or (own == ".pdf" and b"%PDF-" in start[:1024]):
        return "pdf"
    if start.startswith(PARQUET_MAGIC) or (own == ".parquet" and start):
        return "parquet"
    if start.startswith(_ZIP) and own not in _NO_DOCUMENTS:
        return "word"
    if start.startswith(_COMPOUND_FILE):
        return "outlook"
    if ENVELOPE.match(start) and _FIELD.match(start.partition(b"\n")[2]):
        return "mailbox" if own != ".eml" else "mail"
    head = re.split(rb"\n\r?\n", start, maxsplit=1)[0]
    if _FIELD.match(head) and len({one.lower() for one in _OF_TRANSPORT.findall(head)}) > 1:
        return "mail"
    return "mail" if own in _MAILS else "text"


def is_document(name: str, start: bytes, encoding: str | None = None) -> bool:
    """Whether a file that nobody has named is worth reading."""
    if extension(name) in _NO_DOCUMENTS:
        return False
    if kind_of(name, start) != "text":
        return True
    # UTF-16 has null bytes too, and without its mark must be refused by name.
    is_said_to_be_text = encoding or marked_encoding(start) or extension(name) in EXTENSIONS
    return not not_text(start) and bool(is_said_to_be_text or b"\0" not in start[:1024])
