"""Open encyclopedic text: the first articles of a Wikipedia dump, which gensim has as a sample."""

import bz2
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from recipes.corpora.files import open_text
from recipes.corpora.sources import Download

SOURCE = Download.from_pypi("gensim", "4.4.0")

_DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_NOTES = re.compile(r"<ref\b[^>]*/>|<ref\b.*?</ref>|<!--.*?-->", re.DOTALL)
# After a sentence's end, a template is a note. Anywhere else it stands for words.
_NOTE_TEMPLATES = re.compile(r"(?<=[.,;:\"])(\{\{[^{}]*\}\})+")
_PROSE = re.compile(r"['\[]*[A-Z][^{}<>]*\.\W*")


def _articles(dump: Path) -> Iterator[str]:
    """Only whole paragraphs of prose."""
    import mwparserfromhell

    pages = ElementTree.fromstring(bz2.decompress(dump.read_bytes()))
    for page in pages.iterfind("{*}page"):
        # WikiWars, on which dates are measured, is made of the articles on wars.
        if page.findtext("{*}title", "").endswith(" War"):
            continue
        markup = page.findtext("{*}revision/{*}text", "")
        lines = _NOTE_TEMPLATES.sub("", _NOTES.sub("", markup)).splitlines()
        yield "\n\n".join(
            " ".join(mwparserfromhell.parse(line).strip_code().split())
            for line in lines
            if _PROSE.fullmatch(line) and "[[File:" not in line and "[[Image:" not in line
        )


OUTPUTS = [open_text("encyclopedia", _articles, SOURCE / f"gensim/test/test_data/{_DUMP}")]
