import json
import mimetypes
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import msgspec
import pytest

from ips_allennlp import server
from ips_allennlp.server import _running, _shapes
from tests.server.conftest import LIMIT


def connection_to(url):
    return HTTPConnection(url.removeprefix("http://"), timeout=60)


def call(url, path, body=None, **headers):
    """A dictionary is sent as JSON, and an iterator in chunks."""
    connection = connection_to(url)
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    headers = {"Content-Type": "application/json", "Connection": "close", **headers}
    connection.request("GET" if body is None else "POST", path, data, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode(), response.headers


def test_the_answers_have_the_shapes_that_are_described(url):
    body = {"text": "Kim sold hats. Lee sold old books", "document": "shop"}
    extraction = msgspec.json.decode(call(url, "/api/extract", body)[1], type=_shapes.Extraction)
    second = extraction.sentences[1]
    books = second.propositions[0].argument("ARG1")
    assert (second.document, second.sentence_number) == ("shop", 2)
    assert body["text"][books.start_char : books.end_char] == "old books"
    assert '"reasons"' not in call(url, "/api/extract", body)[1]
    extraction = call(url, "/api/extract?explain=true", body)[1]
    second = msgspec.json.decode(extraction, type=_shapes.Extraction).sentences[1]
    answer = call(url, "/api/parse", body)[1]
    parse = msgspec.json.decode(answer, type=_shapes.Parse)
    assert parse.sentences[1].propositions == second.propositions
    assert [edge.step for edge in parse.sentences[1].graphs["srl"].edges] == [1, 2]
    assert set(json.loads(answer)["sentences"][1]) <= set(
        _shapes.SentenceWithPropositions.__struct_fields__
    )
    assert json.loads(call(url, "/api/model")[1])["tasks"] == ["srl", "syntax"]
    meanings = json.loads(call(url, "/api/explain?name=sell.01")[1])["meanings"]
    assert meanings[0]["parts"]["ARG2"] == "buyer"
    assert json.loads(call(url, "/api/extract", {"text": " "})[1])["sentences"] == []


def test_the_description_is_whole_and_its_page_names_no_other_site(url):
    text = call(url, "/openapi.json")[1]
    description = json.loads(text)
    references = set(re.findall(r'"#/components/schemas/(\w+)"', text))
    assert "Argument" in references and references <= set(description["components"]["schemas"])
    _, page, headers = call(url, "/docs")
    assert "//" not in page
    assert "default-src 'self'" in headers["Content-Security-Policy"]


@pytest.mark.parametrize("query", ["fact&status=asked", "asked&status=fact", "asked,fact"])
def test_every_status_that_is_named_is_kept(url, query):
    body = {"text": "Kim sold hats"}
    assert "\tKim\t" in call(url, f"/api/extract?to=triples&status={query}", body)[1]
    assert "\tKim\t" not in call(url, "/api/extract?to=triples&status=asked", body)[1]


def test_tables_come_as_downloads(url):
    _, table, headers = call(url, "/api/extract?to=csv", {"text": "Zoë sold hats"})
    assert table.startswith("\ufeffdocument,sentence,") and ",Zoë,hats," in table
    assert headers["Content-Type"] == "text/csv; charset=utf-8"
    assert (
        "\tKim\tsold\thats\t" in call(url, "/api/extract?to=triples", {"text": "Kim sold hats"})[1]
    )


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/extract", b"Kim sold hats", "expected JSON such as"),
        ("/api/extract", {"txt": "Kim"}, 'has no field "txt"'),
        ("/api/extract", {"text": 5}, '"text" must be a string'),
        ("/api/extract", {"text": "Kim", "\ud800": 1}, "is not text"),
        ("/api/extract", b'{"text": "Zo\xeb"}', "expected JSON"),
        ("/api/extract", b"[" * 10_000, "expected JSON"),
        ("/api/extract", b"", "expected JSON"),
        ("/api/explain", None, 'needs "name"'),
        ("/api/extract?to=xml", {"text": "Kim"}, "Invalid enum value 'xml'"),
        ("/api/extract?format=csv", {"text": "Kim"}, "unknown parameter 'format'; there are"),
        ("/api/parse?to=csv", {"text": "Kim"}, "unknown parameter 'to'"),
        ("/api/model?name=a", None, "unknown parameter 'name'"),
        ("/api/extract?to=csv&to=json", {"text": "Kim"}, "'to' may be given only once"),
        ("/api/extract?model=a", {"text": "Kim"}, "'model' is for a file"),
        ("/api/extract?explain=maybe", {"text": "Kim"}, "must be true or false"),
        ("/api/extract?status=true&status=fact", {"text": "Kim"}, "unknown status 'true'"),
        ("/api/parse", {"text": "Kim", "tasks": ["amr"]}, "unknown task"),
        ("/api/explain?name=nsubjj", None, "did you mean nsubj"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(url, path, body, cause):
    status, text, _ = call(url, path, body)
    assert status == 422 and cause in json.loads(text)["detail"]


@pytest.mark.parametrize("path", ["/api/parse", "/api/extract", "/api/extract?to=csv"])
def test_half_a_character_is_replaced(url, path):
    status, text, _ = call(url, path, {"text": "Kim sold \ud83d hats"})
    assert status == 200 and "\ufffd" in text


@pytest.mark.parametrize("size", [LIMIT + 1, 8_000_000])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_the_limit_is_refused(url, size, is_chunked):
    body = b'{"text": "Kim"}'.ljust(size)
    status, text, _ = call(url, "/api/extract", iter([body[:9], body[9:]]) if is_chunked else body)
    assert status == 413 and "limit of 50,000 bytes" in text and "--max-request-bytes" in text
    assert call(url, "/api/extract", body[:LIMIT])[0] == 200


@pytest.fixture
def slow_turns(backend, monkeypatch):
    """Holds each turn of a long text until it is let go, and lists the turns' first words."""
    turns, has_begun, may_go = [], threading.Event(), threading.Event()
    parse = backend.parse

    def held(sentences, tasks):
        turns.append(sentences[0].tokens[0])
        if turns[-1] == "Long":
            has_begun.set()
            may_go.wait(0.5)
        return parse(sentences, tasks)

    monkeypatch.setattr(backend, "parse", held)
    yield turns, has_begun, may_go
    may_go.set()


LONG = {"text": "Long sold a b c d e f g h.\n\n" * 1500}


def test_others_are_answered_while_a_long_request_runs(url, slow_turns):
    turns, has_begun, may_go = slow_turns
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(call, url, "/api/extract", LONG)
        assert has_begun.wait(60)
        assert call(url, "/")[0] == call(url, "/api/extract", {"text": "Short sold hats"})[0] == 200
        may_go.set()
        assert len(json.loads(long.result()[1])["sentences"]) == 1500
    assert turns[-1] == "Long" and "Short" in turns


def test_work_stops_when_its_client_goes_away(url, slow_turns):
    turns, has_begun, _ = slow_turns
    connection = connection_to(url)
    connection.request(
        "POST", "/api/extract", json.dumps(LONG), {"Content-Type": "application/json"}
    )
    assert has_begun.wait(60)
    connection.close()
    deadline = time.monotonic() + 60
    while turns[-3:] != ["Short"] * 3 and time.monotonic() < deadline:
        call(url, "/api/extract", {"text": "Short sold hats"})
    assert turns.count("Long") < 8


def test_a_taken_port_and_a_missing_extra_are_named(ips, monkeypatch):
    with server.listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        status, _, errors = ips("serve", "--port", port)
    assert status == 1 and f"port {port} is in use; choose another with --port" in errors
    monkeypatch.setattr(_running, "find_spec", lambda name: None)
    status, _, errors = ips("serve", "--port", 0)
    assert status == 1 and "the extra 'serve'" in errors


def test_the_command_serves_the_starter_on_loopback_and_stops_quietly():
    command = [sys.executable, "-m", "ips_allennlp", "serve", "--port", "0", "--max-words", "9"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            table = call(url, "/api/extract?to=triples", {"text": "They sued the bank."})[1]
            refusal = call(url, "/api/parse", {"text": "word " * 10})
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.stderr.read() == ""
    assert "\tThey\tsued\tthe bank\t" in table
    assert refusal[0] == 422 and "limit of 9 words" in refusal[1]


def test_a_stop_in_the_middle_of_a_request_is_quiet():
    command = [sys.executable, "-m", "ips_allennlp", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            connection = connection_to(url)
            connection.request("POST", "/api/extract", b"{", {"Content-Length": "99"})
            assert call(url, "/api/model")[0] == 200
        finally:
            process.send_signal(signal.SIGTERM)
        assert connection.getresponse().status == 503
        assert process.stderr.read() == ""


def test_scripts_have_their_media_type_whatever_the_system_says(url, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    assert call(url, "/static/page.js")[2]["Content-Type"].startswith("text/javascript")
