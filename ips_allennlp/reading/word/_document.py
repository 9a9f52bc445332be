"""mammoth turns a Word file into HTML, whose blocks are then read as any page's are."""

import io
import zipfile
import zlib
from typing import Any

import mammoth
from lxml import etree

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import NoDocumentError
from ips_allennlp.reading._raw import RawDocument
from ips_allennlp.reading.markup import shown
from ips_allennlp.reading.word._numbering import is_on, write_out_numbers

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Quotations'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
p[style-name^='toc '] => !
"""
_TOO_DEEP = "this Word file is nested past the limit of 256 levels"
_PARSER = etree.XMLParser(resolve_entities=False)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, OSError, SyntaxError)


def read_word(content: bytes, limits: Limits) -> RawDocument:
    try:
        parts = _parts(content, limits)
        title = _title(parts)
        html = mammoth.convert_to_html(
            _prepared(parts),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda picture: [],
        ).value
    except InputError:
        raise
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except _DAMAGE as error:
        if "Excessive depth" in str(error):
            raise InputError(_TOO_DEEP) from None
        raise InputError(f"this Word file or zip archive is damaged ({error})") from None
    own = shown(html, "html", limits)
    if not own.text.strip():
        raise NoDocumentError("this Word file has no text; if it holds a scan, run OCR on that")
    marks = [(start, {"title": title, **traits}) for start, traits in own.marks()]
    return RawDocument(own.text, marks=marks)


def _parts(content: bytes, limits: Limits) -> dict[str, bytes]:
    """All but the pictures. No part unpacks to more than the size that it states."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        own = [one for one in archive.infolist() if one.filename.endswith((".xml", ".rels"))]
        if not any(one.filename.startswith("word/document") for one in own):
            raise NoDocumentError(
                "this file is an Office file or a zip archive; save it as CSV or text, or unpack it"
            )
        if sum(one.file_size for one in own) > limits.max_unpacked_bytes:
            raise InputError(limits.too_large())
        if any(one.flag_bits & 1 for one in own):
            raise NoDocumentError("this Word file is locked; save it without its password")
        return {one.filename: archive.read(one) for one in own}


def _tree(parts: dict[str, bytes], name: str) -> Any:
    return etree.fromstring(parts.get(name, b"<none/>"), _PARSER)


def _title(parts: dict[str, bytes]) -> str | None:
    return (_tree(parts, "docProps/core.xml").findtext("{*}title") or "").strip() or None


def _prepared(parts: dict[str, bytes]) -> io.BytesIO:
    """The file with its lists' numbers as text and nothing unseen, as mammoth knows neither."""
    numbering, styles = _tree(parts, "word/numbering.xml"), _tree(parts, "word/styles.xml")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            if name.startswith(("word/document", "word/footnotes", "word/endnotes")):
                tree = _tree(parts, name)
                _drop_unseen(tree)
                write_out_numbers(tree, numbering, styles)
                part = etree.tostring(tree)
            archive.writestr(name, part)
    return packed


def _drop_unseen(tree: Any) -> None:
    """Hidden and doubly struck runs, and the old place of text that was moved."""
    for setting in list(tree.iter("{*}vanish", "{*}dstrike")):
        run = setting.getparent().getparent()
        if is_on(setting) and etree.QName(run).localname == "r":
            del run[:]
    etree.strip_elements(tree, "{*}moveFrom")
    etree.strip_tags(tree, "{*}moveTo")
    # Word's check boxes for tasks are single characters as often as they are controls.
    for paragraph in list(tree.iter("{*}p")):
        if (paragraph.findtext(".//{*}t") or "").startswith("☐"):
            del paragraph[:]
