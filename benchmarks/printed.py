"""Whether a text gives the same triples once LibreOffice has made a PDF or a Word file of it.

python -m benchmarks.printed TEXTS.jsonl.gz [--first N] [--count N] [--mistakes]

Each line has a `text`, whose paragraphs blank lines part and whose first is its heading. Ten
texts make a document, with a running header and numbered pages. In one column it is set ragged;
in two it is justified and hyphenated. A triple comes back if its words and status do.
"""

import argparse
import gzip
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, product
from pathlib import Path
from xml.sax.saxutils import escape

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp.documents import Document, read_documents

TEXTS_A_DOCUMENT = 10
Triples = Counter[tuple[str, ...]]
_PREFIXES = ("office", "style", "text", "fo")
_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in zip(_PREFIXES, (*_PREFIXES[:3], "xsl-fo-compatible"), strict=True)
)
_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.2"
 office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
 <style:style style:name="Body" style:family="paragraph">
  <style:paragraph-properties {setting}/>
  <style:text-properties fo:font-family="Liberation Serif" fo:font-size="11pt" fo:language="en"
   fo:country="US" fo:hyphenate="{hyphenates}"/></style:style>
 <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph">
  <style:paragraph-properties fo:margin-top="4mm" fo:margin-bottom="2mm"
   fo:keep-with-next="always"/>
  <style:text-properties fo:font-size="14pt" fo:font-weight="bold"/></style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="page">
 <style:page-layout-properties fo:page-width="210mm" fo:page-height="297mm" fo:margin="20mm">
  <style:columns fo:column-count="{columns}" fo:column-gap="6mm"/></style:page-layout-properties>
 <style:header-style><style:header-footer-properties fo:margin-bottom="5mm"/></style:header-style>
 <style:footer-style><style:header-footer-properties fo:margin-top="5mm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
 <style:header><text:p text:style-name="Body">Acme publishes this report</text:p></style:header>
 <style:footer><text:p text:style-name="Body">Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""
_SETTINGS = {1: 'fo:margin-bottom="2mm"', 2: 'fo:text-align="justify" fo:text-indent="4mm"'}


def paragraphs(text: str) -> list[str]:
    return [" ".join(one.split()) for one in text.split("\n\n") if one.strip()]


def printed(texts: Iterable[str], columns: int, folder: Path, kind: str) -> Path:
    """A file of that kind, pdf or docx."""
    body = "".join(
        f'<text:p text:style-name="{"Body" if number else "Heading_20_1"}">{escape(one)}</text:p>'
        for text in texts
        for number, one in enumerate(paragraphs(text))
    )
    source = folder / "printed.fodt"
    document = _DOCUMENT.format(
        namespaces=_NAMESPACES,
        setting=_SETTINGS[columns],
        hyphenates=str(columns > 1).lower(),
        columns=columns,
        body=body,
    )
    source.write_text(document, "utf-8")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, source]
    subprocess.run(command, check=True, capture_output=True)
    return source.with_suffix(f".{kind}")


def triples(documents: Iterable[Document]) -> Triples:
    return Counter(
        tuple(
            " ".join((part or "").split())
            for part in (one.status, one.subject, one.relation, one.object)
        )
        for document in documents
        for one in document.triples
    )


def new_facts(plain: Triples, found: Triples) -> list[tuple[str, ...]]:
    return [one for one in found if one[0] == "fact" and one not in plain]


def compare(texts: Sequence[str], folder: Path, shows_mistakes: bool) -> list[list[object]]:
    parser, totals = ips_allennlp.load(entities=False), dict[tuple[str, int], Counter[str]]()
    for first in range(0, len(texts), TEXTS_A_DOCUMENT):
        own = texts[first : first + TEXTS_A_DOCUMENT]
        plain = triples([parser.parse("\n\n".join(paragraphs("\n\n".join(own))))])
        for kind, columns in product(("pdf", "docx"), _SETTINGS):
            found = triples(parser.pipe(read_documents(printed(own, columns, folder, kind))))
            new = new_facts(plain, found)
            counts = {"all": plain.total(), "back": (plain & found).total(), "new": len(new)}
            totals.setdefault((kind, columns), Counter()).update(counts)
            for sign, ones in (("-", plain - found), ("+", new)) if shows_mistakes else ():
                print(
                    *(f"{kind} {columns} {sign} {' | '.join(one)}\n" for one in ones),
                    sep="",
                    end="",
                )
    return [
        [*setting, own["all"], 100 * own["back"] / own["all"], own["new"]]
        for setting, own in totals.items()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--mistakes", action="store_true")
    options = parser.parse_args()
    with gzip.open(options.texts, "rt", encoding="utf-8") as lines:
        chosen = islice(lines, options.first, options.first + options.count)
        texts = [json.loads(line)["text"] for line in chosen]
    with tempfile.TemporaryDirectory() as folder:
        rows = compare(texts, Path(folder), options.mistakes)
    print_table(("file", "columns", "triples", "% back", "new facts"), rows)


if __name__ == "__main__":
    main()
