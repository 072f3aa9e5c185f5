"""Drive Neo4j Browser in headless Chromium."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def logged_in(url, password, username=None):
    """A page, whose `fetched` lists every address that answered it."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on the path")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page(
            viewport={"width": 1400, "height": 800}
        )
        page.fetched = []
        page.on("requestfinished", lambda request: page.fetched.append(request.url))
        page.goto(url)
        if username:
            page.get_by_test_id("username").fill(username)
        page.get_by_test_id("password").fill(password)
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("A tour of kgcomp")).to_be_visible()
        yield page


def open_favourites(page):
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-kgcomp").click()


def run_favourite(page, name):
    """Run it from the open drawer, and return its frame once that shows rows or a graph."""
    title = name.replace("_", " ")
    item = page.get_by_test_id("savedScriptListItem").filter(has=page.get_by_text(title, exact=True))
    item.get_by_test_id("savedScriptsButton-Run").click()
    command = page.get_by_test_id("frameCommand").filter(has_text=f"// {title} //")
    frame = page.get_by_test_id("frame").filter(has=command).first
    expect(frame.locator("tbody tr, g.node").first).to_be_attached()
    return frame
