"""The page, in a real browser."""

import shutil

import pytest

from tests.server.conftest import LIMIT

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
    page.get_by_role("button", name="Analyse").click()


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
    text = f"Kim sold <img src=x onerror=alert(1)> <b>{'x' * 200}</b>"
    analyse(page, text)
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
