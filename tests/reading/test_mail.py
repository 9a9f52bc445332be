import gzip
from email.message import EmailMessage

import pytest

from ips_allennlp import InputError
from tests.reading.made import SCAN, column, docx, paragraph, pdf
from tests.reading.support import blocks, documents, sentences, texts


def message(body, sender="Zoë Keller <zoe@example.com>", **content):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = sender, "Re: the café"
    mail["Date"] = "Mon, 03 Mar 2025 10:01:22 +0100"
    mail["Received"] = "from a.example.com (10.1.2.3) by b.example.com"
    mail.set_content(body, **content)
    return mail


@pytest.mark.parametrize("name", ["a.eml", "1741000000.host"])
@pytest.mark.parametrize(
    "content",
    [
        {"cte": "base64"},
        {"cte": "quoted-printable", "charset": "cp1252"},
        {"subtype": "html", "charset": "gb18030", "cte": "base64"},
    ],
)
def test_a_message_is_its_decoded_body_with_sender_date_and_subject(name, content):
    (document,) = documents(name, bytes(message("José didn’t pay.", **content)))
    assert blocks(document, "speaker", "date", "title") == [
        ("José didn’t pay.", "Zoë Keller", "2025-03-03T10:01:22+01:00", "Re: the café")
    ]


def test_one_alternative_is_read_and_each_attachment_is_a_document():
    mail = message("Kim paid.")
    mail.add_alternative("<p>Kim <s>never</s> paid.</p>", subtype="html")
    files = {
        "a.pdf": pdf(column(["Acme sold pumps."])),
        "b.docx": docx(paragraph("Orion left.")),
        "logo.png": b"\x89PNG",
        "scan.pdf": pdf(SCAN),
    }
    for name, content in files.items():
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    mail.add_attachment(message("Lee sued.", sender="lee@example.com"))
    found = documents("m.eml", bytes(mail))
    assert [(one.name, *blocks(one, "speaker", "page")) for one in found] == [
        ("m.eml", ("Kim paid.", "Zoë Keller", None)),
        ("m.eml/a.pdf", ("Acme sold pumps.", "Zoë Keller", 1)),
        ("m.eml/b.docx", ("Orion left.", "Zoë Keller", None)),
        ("m.eml/message.eml", ("Lee sued.", "lee@example.com", None)),
    ]
    logo, scan = found[0].passed_over
    assert "logo.png" in logo and "scan.pdf: this PDF is a scan" in scan


def test_a_mailbox_is_read_past_a_bad_message():
    envelope = b"From zoe@example.com Mon Mar  3 10:01:22 2025\n"
    bad = b"Content-Type: text/plain; charset=utf-8\n\nCaf\xe9\n"
    mails = (
        bytes(message("Kim paid.\n\n>From then on it grew.")),
        bad,
        bytes(message("Lee left.")),
    )
    found = documents("all.mbox.gz", gzip.compress(b"\n".join(envelope + one for one in mails)))
    assert [(one.name, texts(one)) for one in found] == [
        ("all.mbox.gz#1", ["Kim paid.", "From then on it grew."]),
        ("all.mbox.gz#2", []),
        ("all.mbox.gz#3", ["Lee left."]),
    ]
    assert str(found[1].error).startswith("all.mbox.gz#2: the message's text is not in utf-8")


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_line_ends_change_nothing(line_end):
    mail = (
        "Content-Transfer-Encoding: quoted-printable\n\n"
        + "Kim ne=\nver paid.\n> Lee did.".replace("\n", line_end)
    )
    mail = mail.replace("\n", "\r") if line_end == "\r" else mail
    for document in (*documents("a.eml", mail), sentences(f"Kim never paid.{line_end}> Lee did.")):
        assert blocks(document, "quoted") == [("Kim never paid.", False), ("Lee did.", True)]


def test_flowed_lines_are_joined():
    head = "Content-Type: text/plain; format=flowed; delsp=yes\n\n"
    (document,) = documents("a.eml", head + "Kim ne \nver said  \nAcme paid.\n")
    assert texts(document) == ["Kim never said Acme paid."]


OUTLOOK = (
    "From: Lee Park <lee@example.com>\nSent: Monday, March 3, 2025 9:00 AM\nTo: Zoë\nSubject: Hi"
)
REPLY_LINE = "On Mon, 3 Mar 2025 at 9:00 AM, Lee Park <lee@example.com> wrote:"


@pytest.mark.parametrize(
    ("earlier", "subtype"),
    [
        (f"{REPLY_LINE}\n> Acme never\n> paid.", "plain"),
        (f"{REPLY_LINE.replace(' <', chr(10) + '<')}\n\n>Acme never paid.", "plain"),
        (f"{REPLY_LINE}\n\nAcme never paid.", "plain"),
        ("Am 03.03.2025 um 09:00 schrieb Lee Park:\n> Acme never paid.", "plain"),
        (f"-----Original Message-----\n{OUTLOOK}\n\nAcme never paid.", "plain"),
        (f"{'_' * 32}\n{OUTLOOK}\n\nAcme never paid.", "plain"),
        ("--- Forwarded message ---\nFrom: Lee Park\nDate: today\n\nAcme never paid.", "plain"),
        (f"<div>{REPLY_LINE.replace('<', '&lt;')}</div><blockquote>Acme never paid.", "html"),
        (f"<hr>{OUTLOOK.replace('<', '&lt;').replace(chr(10), '<br>')}<p>Acme never paid.", "html"),
    ],
)
def test_an_earlier_message_is_quoted_from_its_sender(earlier, subtype):
    (document,) = documents("a.eml", bytes(message(f"It is wrong.\n\n{earlier}", subtype=subtype)))
    assert blocks(document, "quoted", "quoted_from") == [
        ("It is wrong.", False, None),
        ("Acme never paid.", True, "Lee Park"),
    ]


@pytest.mark.parametrize(
    ("lead", "day"),
    [
        (REPLY_LINE, "2025-03-03"),
        ("On Tue, Jan 7, 2025 at 9:00 AM Jan Park <jan@example.com> wrote:", "2025-01-07"),
        ("Am 04.03.2025 um 09:00 schrieb Lee Park:", "2025-03-04"),
        ("Le mar. 4 févr. 2025 à 09:00, Lee Park a écrit :", "2025-02-04"),
        ("El mar, 4 de marzo de 2025, Lee Park escribió:", "2025-03-04"),
        (
            "Von: Lee Park\nGesendet: Dienstag, 4. März 2025 09:00\nBetreff: Geld\n",
            "2025-03-04",
        ),
        ("On 3/4/25, Lee Park wrote:", None),
        ("On Monday, Lee wrote:", None),
        ("", None),
    ],
)
def test_an_earlier_message_has_its_own_day_or_none(lead, day):
    (document,) = documents("a.eml", bytes(message(f"It is wrong.\n\n{lead}\n> Acme never paid.")))
    (_, own), (_, earlier) = blocks(document, "date")
    assert own is not None and earlier == day


def test_answers_between_quoted_lines_are_the_author_s():
    text = (
        "On Monday, Lee wrote:\r\n> On Sunday, Kim wrote:\r\n>> Acme paid.\r\n> Orion paid.\r\n"
        "Nobody paid.\r\n> It rained."
    )
    assert blocks(sentences(text), "quoted", "quoted_from") == [
        ("Acme paid.", True, "Kim"),
        ("Orion paid.", True, "Lee"),
        ("Nobody paid.", False, None),
        ("It rained.", True, "Lee"),
    ]


def test_a_memo_quotes_nothing():
    document = sentences("MEMO\n\nFrom: Kim\nTo: Lee\nDate: 3 March 2025\nSubject: Pay\n\nWe paid.")
    assert len(document) == 6 and not any(one.block.quoted for one in document)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Content-Type: multipart/encrypted; boundary=b\n\n--b--", "encrypted"),
        ("Content-Type: message/rfc822\n\n" * 2000, "nested too deeply"),
        (b"\xd0\xcf\x11\xe0" + b"\0" * 600, "damaged"),
    ],
    ids=["encrypted", "nested", "damaged"],
)
def test_a_refusal_names_the_file_and_the_cause(content, cause):
    with pytest.raises(InputError, match=f"^a.eml: .*{cause}"):
        documents("a.eml", content)


def test_outlook_s_own_format(shared):
    (document,) = documents("a", (shared / "corpora/samples/documents/msg_simple.msg").read_bytes())
    assert blocks(document, "speaker", "date", "title")[1] == (
        *("This is a simple email body.", "Alice Example"),
        *("2026-05-20T10:30:00+00:00", "Simple Email"),
    )
