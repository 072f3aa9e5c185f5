"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kgcomp import Store

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_the_python_examples_run(page, demo, home, parser, tmp_path, monkeypatch, capsys):
    server = demo.db_start()
    monkeypatch.setenv("KGCOMP_HOME", str(home))
    monkeypatch.chdir(tmp_path)
    names = {"uri": server.uri, "password": Path(server.password_file).read_text()}
    for block in blocks(page, "python"):
        exec(block, names)
        assert capsys.readouterr().out


@pytest.mark.slow
def test_the_tutorial_runs_from_top_to_bottom(fresh_home, parser, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = "".join(blocks(CHECKOUT / "docs" / "tutorial.md", "sh"))
    environment = os.environ | {"KGCOMP_HOME": str(fresh_home), "PATH": path}
    try:
        done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    finally:
        Store(tmp_path / "moved").db_stop()
    assert done.returncode == 0, done.stderr
    assert len((tmp_path / "augmented.csv").read_text().splitlines()) > 4
    assert f"on the store in {tmp_path / 'moved'}" in done.stdout


def test_the_query_reference_lists_every_query_with_its_parameters():
    reference = (CHECKOUT / "docs" / "queries.md").read_text(encoding="utf-8")
    for query in Store.queries():
        [line] = re.findall(rf"^\| `{query.name}` .*", reference, re.MULTILINE)
        text = (CHECKOUT / "cypher" / f"{query.name}.cypher").read_text(encoding="utf-8")
        assert all(f"`{name}`" in line for name in re.findall(r"\$(\w+)", text)), query.name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
