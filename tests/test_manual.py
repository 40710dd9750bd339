"""The manual's examples run, its reference is current, and its links lead somewhere."""

import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from neo4j_er import Config, Resolver
from scripts.make_reference import PAGE, reference

ROOT = Path(__file__).parent.parent
DAY = re.compile(r"\d{4}-\d\d-\d\d")
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
# Their examples need a file, a framework or a second server. The tests of those parts cover them.
RUN_ELSEWHERE = {"docs/files.md", "docs/frameworks.md", "docs/existing-graphs.md", "docs/operating.md"}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def examples(language, pages):
    found = ((page, n, code) for page in pages for n, code in enumerate(blocks(page, language), 1))
    return [pytest.param(code, id=f"{page} {n}") for page, n, code in found]


@pytest.fixture
def connected(server, tenant, monkeypatch):
    """Whatever tenant an example names, it gets the test's."""
    connect, own = Resolver.connect, tenant
    monkeypatch.setattr(Resolver, "connect", lambda tenant=None, **options: connect(own, **options))


@pytest.mark.usefixtures("connected")
def test_the_readme_does_what_it_says(er, capsys):
    (code,), (output,), commands = (blocks("README.md", kind) for kind in ("python", "text", "console"))
    exec(code, {})
    assert DAY.sub("", capsys.readouterr().out) == DAY.sub("", output)
    program = f'neo4j-er() {{ "{sys.executable}" -m neo4j_er "$@"; }}\n'
    script = program + "".join(commands).replace("readme", er.tenant)
    ran = subprocess.run(["bash", "-ec", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    danas = [er.show(m.entity.id) for m in er.find("Dana Whitfield") if m.entity.name == "Dana Whitfield"]
    assert sorted([fact.predicate for fact in dana.facts] for dana in danas) == [["FOUNDED"], ["WORKS_AT"]]
    assert [verdict.same for verdict in er.verdicts("cypher")] == [True]


@pytest.mark.usefixtures("connected")
@pytest.mark.parametrize(
    "code", examples("python", [page for page in PAGES[1:] if page not in RUN_ELSEWHERE])
)
def test_each_python_example_runs(code):
    exec(code, {})


@pytest.mark.parametrize("code", examples("toml", [page for page in PAGES if page not in RUN_ELSEWHERE]))
def test_each_config_loads(code):
    Config(**tomllib.loads(code))


@pytest.mark.usefixtures("connected")
def test_the_agents_memory(capsys):
    runpy.run_path(str(ROOT / "examples" / "agent_memory.py"), run_name="__main__")
    company, person = capsys.readouterr().out.split("\n\n")
    assert "Dana Whitfield WORKS_AT" in company and "Lisbon" in company
    assert "Is D. Whitfield" in person


def test_the_search_by_name(plain):
    (query,) = blocks("docs/graph.md", "cypher")
    plain.resolve("Acme Corp")
    plain.cypher("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()")
    assert len(plain.cypher(query)) == 1


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8").splitlines() == reference().splitlines(), "run `make reference`"


def test_every_link_leads_to_a_file_and_a_heading():
    links = [
        (page, (ROOT / page).parent / to if to else ROOT / page, anchor)
        for page in [*PAGES, "CHANGELOG.md"]
        for to, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", (ROOT / page).read_text("utf-8"))
    ]
    assert [
        link for link in links if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))
    ] == []
    assert {ROOT / page for page in PAGES[1:]} <= {to for page, to, _ in links if page == "README.md"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
