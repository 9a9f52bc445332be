"""Questions through the API and on the page."""

import json

import msgspec
import pytest

from ips_allennlp import server
from ips_allennlp.documents import Document
from ips_allennlp.index import TemporaryIndex
from ips_allennlp.server._asking import Rows
from tests.asking.replay import replaying
from tests.server.conftest import serving
from tests.server.test_api import call
from tests.server.test_page import browser, expect, page  # noqa: F401

DEAL = "{buyer} bought {target} for {price:money}"
TEXTS = {
    "<img src=x onerror=f()>": "Zoë left 🙂.\n\n**Norvik** bought <b>Keldra</b> for $5m. Kim paid.",
    "b.txt": "Orion bought Lumio for $12m.",
}


@pytest.fixture(scope="module")
def url():
    parser = replaying(language="en")
    index = TemporaryIndex(parser.pipe(Document(text, name=name) for name, text in TEXTS.items()))
    with serving(server.create_app(parser, index=index, hosts=["facts.example"])) as address:
        yield address


def test_a_cell_leads_to_its_words_past_markup(url):
    answer = msgspec.json.decode(call(url, "/api/ask", {"question": DEAL})[1], type=Rows)
    cell = next(row.slots["target"] for row in answer.rows if row.slots["price"].value == 5e6)
    place = f"sentence_id={cell.sentence_id}&start_char={cell.start_char}&end_char={cell.end_char}"
    passage = json.loads(call(url, f"/api/passage?{place}")[1])
    sides = [passage[name] for name in ("before", "words", "after")]
    assert sides == ["Zoë left 🙂.\nNorvik bought ", "Keldra", " for $5m. Kim paid."]


def test_a_text_is_asked_in_place_of_the_index(url):
    body = {"question": "Who bought what?", "text": "Norvik bought a boat."}
    assert call(url, "/api/ask?to=csv", body)[1].count("Norvik,a boat,fact") == 1


@pytest.mark.parametrize(
    "path, body, cause",
    [
        ("/api/ask", {}, "give either a question"),
        ("/api/ask", {"table": "examples/lease.md"}, "unknown table"),
        ("/api/ask", {"question": "deals"}, "has no verb"),
        ("/api/ask", {"question": DEAL, "status": ["done"]}, "unknown status 'done'"),
        ("/api/passage?sentence_id=99", None, "no longer has this sentence"),
        ("/api/passage?sentence_id=one", None, "sentence_id"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(url, path, body, cause):
    status, answer, *_ = call(url, path, body)
    assert status == 422 and cause in json.loads(answer)["detail"]


def test_an_index_is_served_only_under_the_server_s_own_names(url):
    hosts = (
        "localhost:80",
        "[::1]:80",
        "facts.example",
        "other.example",
        "localhost.other.example",
    )
    assert [call(url, "/api/index", Host=one)[0] for one in hosts] == [200, 200, 200, 421, 421]


def test_the_page_sorts_downloads_and_shows_a_cell_s_words(page):  # noqa: F811
    page.get_by_label("Question").fill(DEAL)
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("2 rows.")
    for prices in (["$5m", "$12m"], ["$12m", "$5m"]):
        page.get_by_role("button", name="price").click()
        expect(page.locator("td:nth-child(3)")).to_have_text(prices)
    page.get_by_role("button", name="Keldra").click()
    expect(page.locator("dialog mark")).to_have_text("Keldra")
    expect(page.locator("dialog h2")).to_contain_text("<img src=x onerror=f()>, sentence 2")
    page.keyboard.press("Escape")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "Orion,Lumio,12000000,USD,fact" in download.value.path().read_text("utf-8")
    page.get_by_label("Status").select_option("denied")
    expect(page.locator("#notes")).to_have_text("Left out 2 rows with another status.")
    page.get_by_label("Question").fill("deals")
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("has no verb")
