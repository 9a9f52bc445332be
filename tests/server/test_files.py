"""Uploads, and what an answer says of all that is not in it."""

import csv
import gzip
import io
import json
from email.message import EmailMessage

import pytest

from ips_allennlp import Limits, server
from ips_allennlp.runtime import Parser
from tests.formats.test_conllup import ROLES, TREEBANK
from tests.reading.made import column, docx, paragraph, pdf
from tests.server.conftest import FILE_LIMIT, GERMAN, LIMIT, GermanBackend, serving
from tests.server.test_api import call

BYTES = {"Content-Type": "application/octet-stream"}


def answer(url, path, body):
    status, text, _ = call(url, path, body, **({} if isinstance(body, dict) else BYTES))
    assert status == 200, text
    return json.loads(text)


def rows(url, path, content):
    text = call(url, path, content, **BYTES)[1].removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text), delimiter="," if "to=csv" in path else "\t"))


def mail():
    message = EmailMessage()
    message["From"], message["Date"] = "Ana Ruiz <ana@example.org>", "4 Mar 2021 10:00 +0000"
    message.set_content("Zoë sold old hats.\n", cte="quoted-printable")
    message.add_attachment("Lee sold new caps.\n", filename="caps.txt")
    message.add_attachment(b"\x89PNG\r\n\x1a\n\0", "image", "png", filename="logo.png")
    return bytes(message)


@pytest.mark.parametrize("route", ["extract", "parse"])
def test_a_mail_gives_its_documents_with_the_text_that_offsets_index(url, route):
    found = answer(url, f"/api/{route}?file=a.eml", mail())
    texts = {one["document"]: one["text"] for one in found["documents"]}
    subjects = [
        (one["document"], texts[one["document"]][own["start_char"] : own["end_char"]])
        for one in found["sentences"]
        for proposition in one["propositions"]
        for own in proposition["arguments"][:1]
    ]
    assert subjects == [("a.eml", "Zoë"), ("a.eml/caps.txt", "Lee")]
    assert found["sentences"][0]["speaker"] == "Ana Ruiz" and "logo.png" in found["notes"][0]
    first = rows(url, "/api/extract?file=a.eml&to=csv", mail())[0]
    assert (first["ARG0"], first["speaker"], first["document_date"][:10]) == (
        "Zoë",
        "Ana Ruiz",
        "2021-03-04",
    )


@pytest.mark.parametrize(
    ("name", "content", "page"),
    [
        ("a.pdf", pdf(column(["Lee sold caps."]), column(["Kim sold hats."])), "2"),
        ("a.docx", docx(paragraph("Lee sold caps."), paragraph("Kim sold hats.")), ""),
        ("a.md.gz", gzip.compress(b"# Lee sold caps\n\nKim sold **hats**."), ""),
    ],
    ids=["pdf", "word", "markdown"],
)
def test_each_kind_of_file_gives_its_rows(url, name, content, page):
    _, last = rows(url, f"/api/extract?file={name}&to=triples", content)
    assert (last["document"], last["subject"], last["page"]) == (name, "Kim", page)


def test_a_text_or_a_file_has_the_date_that_it_is_given(url):
    text, day = "Kim sold hats yesterday", "2027-01-05"
    for path, body in (
        ("", {"text": text, "date": day}),
        (f"?file=a.txt&date={day}", text.encode()),
        ("?file=a.csv&text_field=t&date_field=d", f"t,d\n{text},{day}\n".encode()),
    ):
        (sentence,) = answer(url, f"/api/extract{path}", body)["sentences"]
        assert [one["value"] for one in sentence["values"]] == ["2027-01-04"]
    assert "no date in ISO 8601" in call(url, "/api/parse", {"text": text, "date": "May"})[1]


def test_a_table_takes_the_command_s_options(url):
    table = "key,review,stars\n-3x,Zoë sold hats,5\n".encode("cp1252")
    path = "/api/extract?file=a.csv&to=triples&encoding=cp1252"
    assert "with text_field" in call(url, path, table, **BYTES)[1]
    path += "&text_field=review&id_field=key&keep_field=stars"
    (row,) = rows(url, f"{path}&exact=true", table)
    assert (row["document"], row["subject"], row["stars"]) == ("-3x", "Zoë", "5")
    assert rows(url, path, table)[0]["document"] == "'-3x"


@pytest.mark.parametrize(
    ("name", "content", "headers", "status", "cause"),
    [
        ("a.txt", b" " * (FILE_LIMIT + 1), BYTES, 413, "higher --max-file-bytes"),
        ("a.txt", b"Kim sold hats.\n" * (LIMIT // 14), BYTES, 422, "limit of 50,000 characters"),
        ("a.pdf", b"%PDF-1.7 cut short", BYTES, 422, "a.pdf: "),
        ("a.txt", b"", BYTES, 422, "the file is empty"),
        (
            "a.txt",
            b"--b",
            {"Content-Type": "multipart/form-data; boundary=b"},
            422,
            "--data-binary",
        ),
        ("a.txt", b"Hi", {"Content-Type": "text/plain", "Origin": "null"}, 422, "a browser must"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_refused(url, name, content, headers, status, cause):
    found, text, _ = call(url, f"/api/extract?file={name}", content, **headers)
    assert found == status and cause in text


def test_a_file_may_be_larger_than_a_text_and_its_name_is_no_path(url, tmp_path):
    page = f"<p>Kim sold hats.</p><script>{' ' * LIMIT}</script>".encode()
    assert len(answer(url, "/api/extract?file=a.html", page)["sentences"]) == 1
    (tmp_path / "a.conllu").write_text(TREEBANK)
    status, text, _ = call(url, f"/api/parse?file={tmp_path}/a.conllup", ROLES.encode(), **BYTES)
    assert status == 422 and "Eva" not in text


@pytest.mark.parametrize(
    ("query", "text", "note"),
    [
        ("", " ", "The text has no words."),
        ("", "Hello", "No proposition was found in the text."),
        (
            "?status=denied&status=asked",
            "Kim sold hats",
            "No proposition has the status denied or asked. There are: 1 fact.",
        ),
        (
            "",
            GERMAN,
            "1 sentence was not parsed, as this model does not know German. For that, start the "
            "server with --model multilingual.",
        ),
    ],
)
def test_an_empty_answer_says_why(url, query, text, note):
    assert answer(url, f"/api/extract{query}", {"text": text})["notes"] == [note]
    headers = call(url, f"/api/extract{query or '?'}&to=csv", {"text": text})[2]
    assert json.loads(headers["IPS-Notes"]) == [note]


def test_a_full_answer_has_no_notes_and_a_part_that_is_left_out_has_one(backend):
    parsers = {"english": Parser(backend), "german": Parser(GermanBackend())}
    body = {"text": f"Kim sold the old hats to the shop.\n\n{GERMAN}"}
    with serving(server.create_app(parsers)) as url:
        found = answer(url, "/api/parse", body)
        assert answer(url, "/api/parse", {**body, "model": "german"})["notes"] == []
    assert [len(one["propositions"]) for one in found["sentences"]] == [1, 0]
    assert found["left_out"] == [{"language": "de", "sentences": 1, "model": "german"}]
    assert found["notes"][0].endswith("The model german does.")


def test_a_refusal_for_length_names_its_sentence(backend):
    with serving(server.create_app(Parser(backend, limits=Limits(max_word_length=20)))) as url:
        text = call(url, "/api/parse", {"text": f"Kim sold hats. Lee sold {'x' * 21}."})[1]
    assert json.loads(text)["detail"].startswith('sentence 2, which begins "Lee sold xxx')
