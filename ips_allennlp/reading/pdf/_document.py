"""PDFium, through pypdfium2, opens the file and gives each page's characters."""

import re
import threading
from contextlib import closing

import pypdfium2
from pypdfium2 import raw

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.core.lines import NoDocumentError, without_surrogates
from ips_allennlp.reading._raw import RawDocument
from ips_allennlp.reading.pdf._columns import in_reading_order
from ips_allennlp.reading.pdf._lines import Line, lines_of
from ips_allennlp.reading.pdf._paragraphs import text_of
from ips_allennlp.reading.pdf._running import without_running_lines

# PDFium must never be in two threads at once.
_LOCK = threading.Lock()
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_NO_TITLE = re.compile(r"(?i)untitled.*|.*\.[a-z]{3,4}")
# A scanner may stamp a page with its number or a date.
_MOST_STAMPED_WORDS = 8
_PAGES_NAMED = 10


def read_pdf(content: bytes, limits: Limits) -> RawDocument:
    try:
        with _LOCK, closing(pypdfium2.PdfDocument(content)) as pdf:
            title = without_surrogates(pdf.get_metadata_value("Title")).strip()
            pages, scans = _pages(pdf, limits)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise NoDocumentError("this PDF is locked; save it without its password") from None
        raise InputError(f"this PDF is damaged ({error})") from None
    if len(scans) == len(pages) or (scans and not any(pages)):
        raise NoDocumentError("this PDF is a scan, with pictures and no text; run OCR on it first")
    if not any(pages):
        raise NoDocumentError("this PDF has no text; if its letters are drawn, run OCR on it first")
    lines = [line for page in without_running_lines(pages) for line in in_reading_order(page)]
    text, marks = text_of(lines)
    if title and not _NO_TITLE.fullmatch(title):
        marks = [(start, {"title": title, **traits}) for start, traits in marks]
    numbers = ", ".join(map(str, scans[:_PAGES_NAMED])) + " and more" * (len(scans) > _PAGES_NAMED)
    passed_over = (f"pages that are scans or pictures: {numbers}",) if scans else ()
    return RawDocument(text, marks=marks, passed_over=passed_over)


def _pages(pdf: pypdfium2.PdfDocument, limits: Limits) -> tuple[list[list[Line]], list[int]]:
    """Each page's lines, and the numbers of the pages that are only pictures."""
    if len(pdf) > limits.max_pages:
        raise InputError(limits.too_many_pages(len(pdf)))
    pages, scans, size = [], [], 0
    for number in range(1, len(pdf) + 1):
        with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as characters:
            if (size := size + characters.count_chars()) > limits.max_unpacked_bytes:
                raise InputError(limits.too_large())
            lines = lines_of(characters, number)
            words = sum(len(line.text.split()) for line in lines)
            if words <= _MOST_STAMPED_WORDS and _is_pictured(page, is_blank=not words):
                scans.append(number)
        pages.append(lines)
    return pages, scans


def _is_pictured(page: pypdfium2.PdfPage, is_blank: bool) -> bool:
    width, height = page.get_size()
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = picture.get_bounds()
        if is_blank or (right - left) * (top - bottom) > width * height / 2:
            return True
    return False
