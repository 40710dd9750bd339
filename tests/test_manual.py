"""The manual's first examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.usefixtures("server")
def test_the_readmes_example_prints_what_it_says(tenant, capsys):
    (code,), (output,) = blocks("README.md", "python"), blocks("README.md", "text")
    exec(code.replace('"readme"', repr(tenant)), {})
    assert capsys.readouterr().out == output


def test_the_ingesting_example_and_the_search_by_name(tenant, capsys, cypher):
    (code,), (query,) = blocks("docs/ingesting.md", "python"), blocks("docs/graph.md", "cypher")
    exec(code.replace("connect()", f"connect({tenant!r})"), {})
    assert "Sam Lee WORKS_AT" in capsys.readouterr().out
    cypher("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()")
    assert len(cypher(query)) == 1


def test_every_link_between_pages_leads_to_a_file():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, to) for page in pages for to in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    ]
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []
    assert {page.name for page in pages[1:]} <= {Path(to).name for page, to in links if page == pages[0]}
