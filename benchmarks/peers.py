"""Races neo4j_er against other resolvers on folders that hold documents.jsonl and gold.csv.

Each run is a new process and a new Neo4j 5.26, with the same heap, flags and plugin (APOC, which the
peers need). The first 30 documents load the models and warm the server, and are not timed. Java 17 or 21
must be on the PATH. benchmarks/contestants/ says how each library is driven. The peers live apart:

    python -m venv ~/peers
    ~/peers/bin/pip install 'neo4j-agent-memory[fuzzy]==0.8.0' 'neo4j-graphrag[fuzzy-matching]==1.22.0' \\
        fastembed neo4j-rust-ext
    python -m benchmarks.peers CORPUS_FOLDER --peer-python ~/peers/bin/python
"""

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from jgo.maven import MavenContext

from benchmarks import harness
from benchmarks.contestants import WARM_UP, Document
from benchmarks.harness import duration, positive, say, table
from neo4j_er.documents import parse_document
from neo4j_er.evaluation.metrics import b_cubed
from neo4j_er.formats.labels import MentionKey, read_gold
from neo4j_er.local import LTS, jars, process
from neo4j_er.local.folder import Folder

# Each contestant's module and mode.
CONTESTANTS = {
    "ours-bulk": ("ours", "bulk"),
    "ours-single": ("ours", "single"),
    "agent-memory": ("agent_memory", "single"),
    "graphrag-exact": ("graphrag", "exact"),
    "graphrag-fuzzy": ("graphrag", "fuzzy"),
}
_SLOW = "agent-memory"
# A title, the figure, and whose is divided by whose.
_RATIOS = [
    ("Bulk rate, against agent-memory", "rate", "ours-bulk", _SLOW),
    ("Bulk rate, against graphrag-exact", "rate", "ours-bulk", "graphrag-exact"),
    ("Bulk rate, against graphrag-fuzzy", "rate", "ours-bulk", "graphrag-fuzzy"),
    ("Median time of a document, against agent-memory", "p50", "ours-single", _SLOW),
    ("95th percentile, against agent-memory", "p95", "ours-single", _SLOW),
]


class Figures(NamedTuple):
    rate: float
    p50: float
    p95: float
    f1: float


class Heat(NamedTuple):
    """Contestants that get the same documents."""

    documents: list[Document]
    names: list[str]


def heats(documents: list[Document], names: list[str], cap: int | None) -> list[Heat]:
    """If the slow peer gets fewer documents, we race it on just those."""
    if _SLOW not in names or cap is None or cap >= len(documents):
        return [Heat(documents, names)]
    ours = [name for name in names if name.startswith("ours")]
    others = [name for name in names if name not in (_SLOW, "ours-single")]
    return [Heat(documents[:cap], [*ours, _SLOW]), *([Heat(documents, others)] if others else [])]


@contextlib.contextmanager
def _server_with_apoc() -> Iterator[Path]:
    maven = MavenContext(repo_cache=jars.cache_folder("apoc"))
    apoc = maven.project("org.neo4j.procedure", "apoc-core").at_version("5.26.0")
    jar, spawn = apoc.artifact(classifier="core").resolve(), process.spawn

    # LocalServer takes no plugins, so this one is added at the last moment before Java starts.
    def spawn_with_apoc(command: Sequence[str], folder: Folder) -> int:
        plugins = folder.path / "plugins"
        plugins.mkdir(exist_ok=True)
        (plugins / jar.name).write_bytes(jar.read_bytes())
        with folder.conf.open("a") as conf:
            conf.write("dbms.security.procedures.unrestricted=apoc.*\n")
        *java, class_path, main_class = command
        return spawn([*java, f"{class_path}{os.pathsep}{plugins / jar.name}", main_class], folder)

    with patch.object(process, "spawn", spawn_with_apoc), harness.server(LTS) as home:
        yield home


def _run(name: str, documents: list[Document], gold: dict[MentionKey, str], peer_python: str) -> Figures:
    module, mode = CONTESTANTS[name]
    python = sys.executable if module == "ours" else peer_python
    with _server_with_apoc() as home:
        given, answer = home / "documents.jsonl", home / "result.json"
        given.write_text("".join(json.dumps(document) + "\n" for document in documents))
        command = [python, "-m", f"benchmarks.contestants.{module}", mode, str(given), str(answer)]
        subprocess.run(command, cwd=harness.CHECKOUT, stdout=sys.stderr, check=True)
        result = json.loads(answer.read_bytes())
    found = {(source, id): entity for source, id, entity in result["entities"]}
    p50, p95 = np.percentile(result["calls"], [50, 95])
    return Figures(_timed_mentions(documents) / sum(result["calls"]), p50, p95, b_cubed(gold, found).f1)


def _timed_mentions(documents: list[Document]) -> int:
    return sum(len(document["mentions"]) for document in documents[WARM_UP:])


def _race(heat: Heat, gold: dict[MentionKey, str], repeat: int, peer_python: str) -> dict[str, list[Figures]]:
    sources = {document["source"] for document in heat.documents}
    gold = {mention: entity for mention, entity in gold.items() if mention[0] in sources}
    runs: dict[str, list[Figures]] = {name: [] for name in heat.names}
    # Taking turns spreads a machine's slow spells over all contestants.
    for name in heat.names * repeat:
        runs[name].append(_run(name, heat.documents, gold, peer_python))
        say(f"{name}: {runs[name][-1].rate:,.0f} mentions/s")
    return runs


def _report(runs: dict[str, list[Figures]]) -> None:
    middle = {name: Figures(*map(median, zip(*figures, strict=True))) for name, figures in runs.items()}
    harness.heading(
        "Contestant", "Mentions/s", "Range", "A document: median", "95th percentile", "B-cubed F1"
    )
    for name, (rate, p50, p95, f1) in middle.items():
        rates = [figures.rate for figures in runs[name]]
        times = (duration(p50), duration(p95)) if CONTESTANTS[name][1] == "single" else ("", "")
        harness.row(name, f"{rate:,.0f}", f"{min(rates):,.0f} to {max(rates):,.0f}", *times, f"{f1:.3f}")
    ratios = [
        (title, f"{getattr(middle[ours], figure) / getattr(middle[theirs], figure):.3g}")
        for title, figure, ours, theirs in _RATIOS
        if ours in middle and theirs in middle
    ]
    if ratios:
        table(("neo4j_er", "Times theirs"), ratios)


def _read(folder: Path) -> tuple[list[Document], dict[MentionKey, str]]:
    lines = (folder / "documents.jsonl").read_bytes().splitlines()
    # Parsing gives every mention an id, which the peers need.
    parsed = (parse_document(json.loads(line), str(folder)) for line in lines if line.strip())
    empty: Document = {"mentions": []}
    documents = [empty | each.model_dump(mode="json", exclude_defaults=True) for each in parsed]
    mentions = {(document["source"], m["id"]) for document in documents for m in document["mentions"]}
    return documents, read_gold(folder / "gold.csv", mentions)


def main() -> None:
    parser = harness.parser_of(__doc__, CONTESTANTS)
    parser.add_argument("folders", nargs="+", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("--peer-python", type=os.path.abspath, help="the Python that has the peers")
    parser.add_argument("--repeat", type=positive, default=1, help="report the median of this many runs")
    parser.add_argument("--documents", type=positive, help="use only the first so many")
    parser.add_argument("--slow-documents", type=positive, help=f"the same, for the race with {_SLOW} alone")
    options = parser.parse_args()
    if not options.peer_python and any(CONTESTANTS[name][0] != "ours" for name in options.only):
        parser.error("the peers need --peer-python")
    for folder in options.folders:
        documents, gold = _read(folder)
        for heat in heats(documents[: options.documents], options.only, options.slow_documents):
            if not (timed := _timed_mentions(heat.documents)):
                parser.error(f"{folder} leaves nothing to time after the {WARM_UP} documents of the warm-up")
            runs = _race(heat, gold, options.repeat, options.peer_python)
            print(
                f"\n{folder.resolve().name}: the first {len(heat.documents):,} of {len(documents):,}"
                f" documents, {timed:,} timed mentions, Neo4j {LTS}, median of {options.repeat}"
            )
            _report(runs)


if __name__ == "__main__":
    main()
