import pytest

from ips_allennlp import InputError, Limits
from tests.reading.made import docx, paragraph, run
from tests.reading.support import blocks, documents, texts


def read(*body, **others):
    (document,) = documents("a.docx", docx(*body, **others))
    return document


def test_what_is_deleted_hidden_or_struck_out_is_not_read():
    deleted = "<w:del><w:r><w:delText>never </w:delText></w:r></w:del>"
    moved = run("Lee left.")
    document = read(
        paragraph("Kim ", deleted, "pa", f"<w:ins>{run('id')}</w:ins>", "."),
        *(paragraph(run("Acme lied.", f"<w:{one}/>")) for one in ("vanish", "strike", "dstrike")),
        paragraph(run("Acme won.", '<w:vanish w:val="0"/>')),
        paragraph(f"<w:moveFrom>{moved}</w:moveFrom>"),
        paragraph("☐ Orion signed."),
        paragraph(f"<w:moveTo>{moved}</w:moveTo>"),
    )
    assert texts(document) == ["Kim paid.", "Acme won.", "Lee left."]


def test_lists_have_their_numbers():
    levels = (("decimal", "%1.", 4), ("decimal", "%1.%2", 1), ("lowerRoman", "(%3)", 1))
    definition = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for level, (form, text, start) in enumerate(levels)
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{definition}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    items = (
        paragraph(
            "Rent", settings=f'<w:numPr><w:ilvl w:val="{one}"/><w:numId w:val="1"/></w:numPr>'
        )
        for one in (0, 1, 2, 2, 1, 2, 0, 1)
    )
    labels = ("4.", "4.1", "(i)", "(ii)", "4.2", "(i)", "5.", "5.1")
    assert blocks(read(*items, numbering=numbering), "kind") == [
        (f"{label} Rent", "item") for label in labels
    ]


def test_cells_quotations_and_notes_are_blocks_of_their_own():
    cells = "".join(f"<w:tc>{paragraph(one)}</w:tc>" for one in ("Acme", "Acme bought Lumio"))
    document = read(
        paragraph("Kim paid", '<w:r><w:footnoteReference w:id="2"/></w:r>', " the fine."),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        paragraph("Lee wrote:"),
        paragraph("Orion lied.", settings='<w:pStyle w:val="Zitat"/>'),
        footnotes=f'<w:footnote w:id="2">{paragraph("It was late.")}</w:footnote>',
        styles='<w:style w:type="paragraph" w:styleId="Zitat"><w:name w:val="Quote"/></w:style>',
    )
    assert blocks(document, "kind", "quoted_from") == [
        ("Kim paid the fine.", "paragraph", None),
        ("Acme", "cell", None),
        ("Acme bought Lumio", "cell", None),
        ("Lee wrote:", "paragraph", None),
        ("Orion lied.", "quotation", "Lee"),
        ("It was late.", "note", None),
    ]


def test_markup_that_a_document_speaks_of_is_its_text():
    assert texts(read(paragraph("Use &lt;b&gt; or *this* &amp;amp; that."))) == [
        "Use <b> or *this* &amp; that."
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(paragraph("a" * 200_000)), "over the limit of 100,000 bytes"),
        (docx("<w:sdt><w:sdtContent>" * 400 + "</w:sdtContent></w:sdt>" * 400), "nested"),
        (docx("<w:p>"), "damaged"),
        (docx(paragraph("Kim paid."))[:-30], "damaged"),
        (docx(), "has no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(content, cause):
    with pytest.raises(InputError, match=f"^a.docx: .*{cause}"):
        documents("a.docx", content, limits=Limits(max_unpacked_bytes=100_000))


def test_real_files_have_their_pictures_left_and_their_text_boxes_read_once(shared):
    folder = shared / "corpora/samples/documents"
    found = {
        name: texts(documents(name, (folder / name).read_bytes())[0])
        for name in ("Strict.docx", "textbox.docx", "word_sample.docx")
    }
    assert found["Strict.docx"] == ["Some text"]
    assert found["textbox.docx"].count("Case closed.") == 1
    assert "3. Use sun cream" in found["word_sample.docx"]
