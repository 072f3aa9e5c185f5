import json
import socket
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from browsing import logged_in, open_favourites, run_favourite
from helpers import assert_refused, kgcomp, rows
from playwright.sync_api import expect

from kgcomp import Store


def test_a_word_holds_few_numbers(demo):
    for (word,) in rows(demo, "MATCH (w:Word) RETURN properties(w) ORDER BY w.count DESC LIMIT 20"):
        values = [item for value in word.values() for item in (value if isinstance(value, list) else [value])]
        assert sum(isinstance(value, int | float) for value in values) < 20


def test_the_style_and_favourites_can_be_handed_to_another_browser(tmp_path):
    style, favourites = Store.browser_files(tmp_path / "files")
    assert "node.Word {\n  caption: '{lemma}';" in style.read_text()
    with zipfile.ZipFile(favourites) as archive:
        assert len(archive.namelist()) == len(Store.queries()) >= 12
        assert b"$" not in archive.read("kgcomp/sketch.cypher")


def test_without_the_download_the_user_is_told_how_to_connect_another_browser(demo, home, mirror, tmp_path):
    mirror.status = 404
    result = kgcomp(home, "browser", "--demo", KGCOMP_CACHE=str(tmp_path), KGCOMP_MAVEN_MIRROR=mirror.url)
    assert_refused(result, "another Neo4j Browser", demo.status().server)


@pytest.mark.slow
def test_a_new_user_logs_in_takes_the_tour_and_runs_every_favourite(demo, home):
    result = kgcomp(home, "browser", "--demo", "--json")
    served = json.loads(result.stdout)
    password = Path(served["password_file"]).read_text()
    assert password not in result.stdout + result.stderr

    with logged_in(served["url"], password) as page:
        page.locator("pre.runnable").first.click()
        page.get_by_test_id("editor-Run").click()
        word = page.locator("g.node", has_text="tea").first
        expect(word.locator("circle.b-outline")).to_have_attribute("fill", "#2F6FB3")
        for _ in range(8):
            page.get_by_test_id("nextSlide").last.click()
        expect(page.get_by_text("Subtree patterns", exact=True)).to_be_visible()
        open_favourites(page)
        for query in Store.queries():
            run_favourite(page, query.name)
        assert {urlsplit(url).hostname for url in page.fetched} <= {"localhost", None}

    demo.db_stop()
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", urlsplit(served["url"]).port))
