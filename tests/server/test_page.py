"""The page, in a real browser."""

import html
import shutil
from dataclasses import replace

import pytest

import ips_allennlp
from ips_allennlp import server
from ips_allennlp.core.names import Name
from ips_allennlp.runtime import Parser
from tests.entities.scripted import Scripted, TaggingBackend, parser_with
from tests.server.conftest import FILE_LIMIT, GERMAN, LIMIT, GermanBackend, serving
from tests.server.test_files import mail
from tests.support import ROOT

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET_FLAGS)


@pytest.fixture
def page(browser, url):
    """A page of a phone's width. It fails a test that runs into an error or asks another site."""
    page = browser.new_page(viewport={"width": 360, "height": 700})
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda one: url in one.url or faults.append(one.url))
    page.goto(url)
    yield page
    page.close()
    assert faults == []


def analyse(page, text):
    page.get_by_label("Text").fill(text)
    page.get_by_role("button", name="Analyse", exact=True).click()


def test_phrases_steps_and_the_download(page):
    analyse(page, "Zoë sold 🙂 old hats")
    expect(page.locator('[data-role="ARG0"]')).to_have_text("Zoë ARG0 · seller")
    expect(page.locator('[data-role="ARG1"] bdi')).to_have_text("🙂 old hats")

    labels = page.locator(".arc:visible text")
    expect(labels).to_have_count(2)
    page.get_by_role("button", name="Previous step").click()
    expect(labels).to_have_text(["ARG0"])
    expect(page.locator(".caption")).to_contain_text("Step 1 of 2 adds 1 arc")
    page.get_by_role("slider").press("ArrowLeft")
    expect(labels).to_have_count(0)
    page.get_by_role("button", name="syntax").click()
    expect(labels).to_have_count(5)
    expect(page.get_by_role("slider")).to_be_hidden()

    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.suggested_filename == "propositions.csv"
    assert ",Zoë,🙂 old hats," in download.value.path().read_text("utf-8")


def test_a_user_s_text_stays_text_and_fits_a_phone(page):
    text = f"Kim sold an <img src=x onerror=alert(1)> <b>{'x' * 200}</b>"
    analyse(page, html.escape(text))
    expect(page.locator("h2 .words")).to_have_text(text)
    expect(page.locator(".drawing svg")).to_be_visible()
    assert page.locator("#results img, #results b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    analyse(page, "word " * LIMIT)
    expect(page.get_by_role("alert")).to_contain_text("over the limit of 50,000 bytes")
    expect(page.locator("article")).to_have_count(0)

    analyse(page, "Kim sold hats.\n\n" * 60)
    expect(page.locator("article")).to_have_count(50)
    page.get_by_role("button", name="Show more sentences").click()
    expect(page.locator("article")).to_have_count(60)
    expect(page.locator("article").nth(50)).to_be_focused()


def test_results_and_downloads_belong_to_the_text_that_was_analysed(page):
    notice, button = page.get_by_text("The text has changed"), page.locator("#download")
    expect(button).to_have_attribute("aria-disabled", "true")
    analyse(page, "Kim sold hats")
    expect(page.locator("article")).to_have_count(1)
    expect(notice).to_be_hidden()
    page.get_by_label("Text").fill("")
    expect(notice).to_be_visible()
    page.get_by_label("Text").fill("Lee sold caps")
    requests = []
    page.on("request", lambda one: "to=csv" in one.url and requests.append(one))
    with page.expect_download() as download:
        button.dblclick(delay=150)
    assert ",Kim,hats," in download.value.path().read_text("utf-8") and len(requests) == 1

    held = []
    page.route("**/api/parse", lambda route: held.append(route))
    page.get_by_role("button", name="Analyse", exact=True).click()
    expect(page.locator("article")).to_have_count(0)
    expect(button).to_have_attribute("aria-disabled", "true")
    while not held:
        page.wait_for_timeout(20)
    held[0].fulfill(status=500, body="Internal Server Error")
    expect(page.get_by_role("alert")).to_contain_text("The text is not at fault")
    page.reload()
    expect(page.get_by_label("Text")).to_have_value("Lee sold caps")


def test_a_foreign_text_is_named_and_a_foreign_name_is_not(page):
    analyse(page, GERMAN)
    expect(page.locator("#notes")).to_contain_text("German. For that, start the server with")
    expect(page.locator("#notes")).to_contain_text("--model multilingual")
    expect(page.locator("article")).to_have_count(0)
    page.get_by_role("button", name="Analyse it as English").click()
    expect(page.locator("article")).to_have_count(1)
    analyse(page, "محمد sold the old shop")
    expect(page.locator(".words")).to_have_css("direction", "ltr")


def test_labels_have_a_legend_and_a_step_comes_into_view(page):
    analyse(page, f"{'K' * 90} sold hats")
    expect(page.locator(".task")).to_contain_text("PropBank")
    expect(page.locator(".legend dt")).to_have_text(["ARG0", "ARG1"])
    for name in ("Previous step", "Next step"):
        page.get_by_role("button", name=name).click()
    page.locator(".drawing").evaluate("frame => frame.scrollIntoView()")
    expect(page.locator(".arc.new text")).to_be_in_viewport()


@pytest.fixture(scope="module")
def several():
    parsers = {"starter": ips_allennlp.load(), "other": Parser(GermanBackend())}
    with serving(server.create_app(parsers)) as address:
        yield address


@pytest.fixture
def real(browser, several):
    page = browser.new_page()
    page.goto(several)
    yield page
    page.close()


def test_a_name_that_is_spelt_like_half_a_contraction_stays(page):
    analyse(page, "Ai sold Wan")
    expect(page.locator(".phrase bdi")).to_have_text(["Ai", "sold", "Wan"])


def test_words_are_shown_whole_and_the_checkbox_needs_no_script(real):
    analyse(page := real, "Kim won't give it up. The rise was a shock.")
    expect(page.locator("article").first.locator(".phrase bdi:visible")).to_have_text(
        ["Kim", "will", "not", "give up", "it"]
    )
    analyse(page, "Kim is gonna sell it. The rise was a shock.")
    expect(page.locator(".phrases:visible").first).to_contain_text("going to")
    # A browser that goes Back restores the box in this way, with no event.
    page.locator("#all-kinds").evaluate("box => box.checked = true")
    expect(page.locator(".minor").first).to_be_visible()


def test_the_api_s_page_lists_its_routes_offline(page, url):
    page.goto(f"{url}/docs")
    expect(page.locator(".opblock-summary-path")).to_have_count(5)
    page.locator(".opblock-summary").first.click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/extract*") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.json()["sentences"][0]["propositions"]


def test_statuses_are_shown_and_filtered_and_a_model_is_chosen(real):
    analyse(page := real, "Ines said that Orion won. Kim left.")
    expect(page.locator(".badge.status:visible")).to_have_text(["fact", "claimed", "fact"])
    expect(page.locator(".badge.source")).to_have_text("by Ines")
    page.locator("#wanted").select_option("claimed")
    expect(page.locator(".sense:visible")).to_have_text(["win.01"])
    expect(page.locator("#count")).to_have_text("Showing 1 of 3 propositions, in 1 sentence.")
    expect(page.locator("article")).to_have_count(1)
    expect(page.locator('option[value="fact"]')).to_have_text("fact (2)")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == 2
    page.locator("#wanted").select_option("asked")
    expect(page.locator("article")).to_have_count(0)
    page.locator("#wanted").select_option("fact")
    page.get_by_label("Model").select_option("other")
    expect(page.get_by_role("button", name="syntax")).to_be_visible()
    expect(page.get_by_role("button", name="dm", exact=True)).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Model")).to_have_value("other")
    expect(page.locator("#wanted")).to_have_value("fact")


def test_a_status_tells_its_reasons_and_a_row_its_condition(real):
    analyse(real, "If it rains, Kim must pay the fee on Monday.")
    row = real.locator(".propositions > li", has_text="pay.01")
    expect(row.locator(".condition")).to_have_text("If it rains")
    expect(row.locator(".reasons")).to_be_hidden()
    row.get_by_role("button", name="required").press("Enter")
    expect(row.locator(".reasons")).to_contain_text("must", use_inner_text=True)
    real.wait_for_selector("#facts canvas")
    real.locator(".canvas").press("ArrowUp")
    expect(real.locator("#facts blockquote")).to_contain_text("If it rains")


def drawn(page, expression):
    """Asks the drawing, which is on a canvas."""
    page.wait_for_selector("#facts canvas")
    return page.locator(".canvas").evaluate(f"({{ _cyreg: {{ cy }} }}) => {expression}")


def test_a_recipient_has_its_edge_and_a_sum_its_value(real):
    analyse(real, "Kim sold the house to Lee for $5 million.")
    links = drawn(real, "cy.edges().map((one) => [one.data('label'), one.target().data('label')])")
    assert links == [["sold", "the house"], ["sold (buyer)", "Lee"]]
    expect(real.locator(".badge.value:visible")).to_have_text("5,000,000 USD")


def test_the_graph_fits_a_phone_and_is_one_stop_for_the_keyboard(page):
    analyse(page, f"Kim sold {'x' * 60} and a very old hat")
    first, lines = drawn(page, "[cy.zoom(), cy.nodes().last().data('lines')]")
    assert "".join(lines.split()) == f"{'x' * 60}andaveryoldhat" and first > 0.7
    page.locator("#all-kinds").press("Tab")
    expect(page.locator(".canvas")).to_be_focused()
    page.keyboard.press("+")
    assert drawn(page, "cy.zoom()") > first
    page.keyboard.press("f")
    assert page.locator("#facts").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 700}
    page.keyboard.press("ArrowDown")
    expect(page.locator("#facts blockquote .words")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#facts :focus")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_an_entity_is_coloured_by_the_type_of_its_name(browser):
    class Naming(TaggingBackend):
        def _parse(self, sentence, tasks):
            return replace(super()._parse(sentence, tasks), names=(Name(0, 1, "person"),))

    with serving(server.create_app(Parser(Naming(), coreference=Scripted()))) as address:
        page = browser.new_page()
        page.goto(address)
        analyse(page, "Eva sold Lumio")
        assert len(set(drawn(page, "cy.nodes().map((one) => one.style('background-color'))"))) == 2
        expect(page.locator(".key span")).to_have_text(["person", "name", "fact"])
        expect(page.locator(".badge.name")).to_have_text("Eva person")
        page.close()


def test_a_possessive_shows_its_name_in_the_graph(real):
    analyse(real, "Ada Orlov founded a firm. Her father lent the money.")
    assert "Ada Orlov's father" in drawn(real, "cy.nodes().map((one) => one.data('label'))")


def test_a_model_that_knows_the_language_is_offered(real):
    analyse(real, GERMAN)
    real.get_by_role("button", name="Analyse it with other").click()
    expect(real.locator("article")).to_have_count(1)
    expect(real.get_by_label("Model")).to_have_value("other")
    expect(real.locator("#notes")).to_be_hidden()


def test_a_download_shows_its_progress_and_ends_with_its_text(page):
    held, downloads = [], []
    page.on("download", lambda one: downloads.append(one))
    page.route("**/api/extract*", lambda route: held.append(route), times=1)
    analyse(page, "Kim sold hats")
    expect(page.locator("article")).to_contain_text("Kim")
    page.get_by_role("button", name="Download CSV").click()
    expect(page.get_by_text("Making the CSV file")).to_be_visible()
    analyse(page, "Lee sold caps")
    expect(page.locator("article")).to_contain_text("Lee")
    expect(page.get_by_text("Making the CSV file")).to_be_hidden()
    held[0].fulfill(body="the earlier text's")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert ",Lee,caps," in download.value.path().read_text("utf-8") and len(downloads) == 1


def test_a_file_is_opened_and_downloaded(page):
    def choose(name, content):
        page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})

    choose("a.eml", mail())
    expect(page.locator("h2 .words")).to_have_text(["Zoë sold old hats.", "Lee sold new caps."])
    expect(page.locator(".place").first).to_contain_text("Ana Ruiz")
    expect(page.locator("#notes")).to_contain_text("logo.png")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "\na.eml/caps.txt,1," in download.value.path().read_text("utf-8")
    choose("a.csv", b"id,review\n7,Bo sold mugs\n")
    expect(page.get_by_role("alert")).to_contain_text("review")
    page.get_by_label("Field to read").fill("review")
    page.get_by_label("Field to read").press("Enter")
    expect(page.locator("h2 .words")).to_have_text("Bo sold mugs")
    choose("a.txt", b" " * (FILE_LIMIT + 1))
    expect(page.get_by_role("alert")).to_contain_text("over the limit of 200,000 bytes")
    page.get_by_role("button", name="Close the file").click()
    expect(page.get_by_label("Text")).to_be_visible()


def test_a_mention_shows_its_name_and_an_edge_its_sentence(browser):
    with serving(server.create_app(parser_with("Eva She"), LIMIT)) as address:
        page = browser.new_page()
        page.goto(address)
        analyse(page, "Eva sold Lumio\n\nShe sold <i hats")
        expect(page.locator(".entity")).to_have_text(["= Eva"])
        labels = drawn(page, "cy.nodes().map((one) => one.data('label'))")
        assert labels == ["Eva", "Lumio", "<i hats"]
        page.locator(".canvas").scroll_into_view_if_needed()
        # The drawing learns of a scroll only with the next frame.
        page.evaluate("new Promise(requestAnimationFrame)")
        page.locator(".canvas").click(position=drawn(page, "cy.edges().last().renderedMidpoint()"))
        expect(page.locator("#facts blockquote .words")).to_have_text("She sold <i hats")
        page.locator("#wanted").select_option("denied")
        expect(page.locator("#facts")).to_be_hidden()
        page.close()


def test_the_joint_parsers_transitions(browser):
    parser = ips_allennlp.load(ROOT / "tests/stored/joint-exported-v3.tar.gz")
    (parse,) = parser.parse("Dogs bark <b>")
    with serving(server.create_app(parser, LIMIT, FILE_LIMIT)) as address:
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.goto(address)
        analyse(page, "Dogs bark <b>")
        page.get_by_text("Transitions", exact=True).click()
        expect(page.locator(".steps td:first-child")).to_have_text(list(parse.transitions))
        expect(page.locator(".steps tbody tr").first.locator("td")).to_have_text(
            ["S-SHIFT", "Dogs", "", "Dogs bark < b …", ""]
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.close()
