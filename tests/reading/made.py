"""Small PDF and Word files, made from their words."""

import io
import zipfile

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
SCAN = None


def column(lines, left=50, top=100, size=10, pitch=12):
    """Courier's letters are 0.6 of its size wide."""
    return [(text, left, top + number * pitch, size) for number, text in enumerate(lines) if text]


def pdf(*pages, trailer="", drawing=""):
    """A page is `SCAN`, or its lines in the order in which they are drawn."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for page in pages:
        drawn = (
            f"BT /F {size} Tf {left} {800 - top} Td <{text.encode().hex()}> Tj ET\n"
            for text, left, top, size in page or ()
        )
        stream = _PICTURE if page is SCAN else "".join(drawn) + drawing
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    content, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, one in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{one}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>"
    return f"{content}{table}{trailer}\nstartxref\n{len(content)}\n%%EOF".encode()


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, settings=""):
    runs = (one if one.startswith("<") else run(one) for one in runs)
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def docx(*body, **others):
    """`others` are parts such as `numbering`, without their outermost element."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in {"document": f"<w:body>{''.join(body)}</w:body>", **others}.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="{_WORD}">{part}</w:{name}>')
    return packed.getvalue()
