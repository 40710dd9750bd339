"""Adopts a graph in a framework's shape, on a server with a 1 GB heap and with the default config.

    python -m benchmarks.adopt --nodes 200000      the time and memory of a dry run, a run and its undo
    python -m benchmarks.adopt --corpus FOLDER...  the accuracy of adopting against that of ingesting

Each document becomes a chunk whose text is its mentions' contexts. In neo4j-graphrag's shape each mention
becomes a node, and in LangChain's each distinct name. A corpus is a documents.jsonl and a gold.csv.
"""

import argparse
import csv
import json
import resource
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks import harness
from benchmarks.generate import Document, documents
from benchmarks.harness import duration, heading, positive, row, say
from neo4j_er import Resolver
from neo4j_er.evaluation.metrics import b_cubed, pairwise
from neo4j_er.local import settings

Key = tuple[str, str]  # a source and a mention's id in it

_WRITTEN_AT_ONCE = 200  # documents
_NODE = {
    "graphrag": """CREATE (n:__Entity__ {name: m.name})-[:FROM_CHUNK]->(chunk)""",
    "langchain": """MERGE (n:__Entity__ {id: m.name}) MERGE (chunk)-[:MENTIONS]->(n)""",
}
_WRITE = """CYPHER 5
UNWIND $documents AS d
CREATE (chunk:$($chunk) {text: d.text, embedding: [_ IN range(1, 384) | rand()]})
WITH d, chunk
CALL (d, chunk) {
  UNWIND d.mentions AS m
  %s
  SET n += coalesce(m.properties, {}), n.description = coalesce(m.description, n.description)
  SET n:$([type IN [m.type] WHERE type IS NOT NULL])
  RETURN collect(n) AS nodes
}
CALL (d, nodes) { UNWIND d.edges AS e WITH e, nodes[e[0]] AS a, nodes[e[2]] AS b CREATE (a)-[:$(e[1])]->(b) }
UNWIND range(0, size(nodes) - 1) AS place
RETURN d.source, d.mentions[place].id, elementId(nodes[place])
"""
_ENTITIES = """
MATCH (n) WHERE n.er_origin IS NOT NULL
RETURN elementId(n), coalesce(head([(n)-[:MERGED_INTO]->(e) | e.er_id]), n.er_id)
"""
_HEAP = """
CALL dbms.queryJmx("java.lang:type=Memory") YIELD attributes
RETURN attributes.HeapMemoryUsage.value.properties.max
"""
_SIZE = "RETURN COUNT { () }, COUNT { ()-->() }"
_ERASE = "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS"


def query(er: Resolver, text: str, **parameters: Any) -> list[Any]:
    with er.driver.session() as session:
        return session.run(text, parameters).values()


def write_host(er: Resolver, profile: str, stream: Iterable[Document]) -> dict[Key, str]:
    """Gives the element id of each mention's node."""
    query(er, "CREATE INDEX IF NOT EXISTS FOR (n:__Entity__) ON (n.id)")
    text, chunk = _WRITE % _NODE[profile], "Chunk" if profile == "graphrag" else "Document"
    chunks, elements = map(_chunk, stream), {}
    while some := list(islice(chunks, _WRITTEN_AT_ONCE)):
        elements |= {(source, id): node for source, id, node in query(er, text, documents=some, chunk=chunk)}
    return elements


def _chunk(document: Document) -> dict[str, Any]:
    mentions = document["mentions"]
    place = {mention["id"]: index for index, mention in enumerate(mentions)}
    return {
        "source": document["source"],
        "text": " ".join(dict.fromkeys(m["context"] for m in mentions if "context" in m)),
        "mentions": mentions,
        "edges": [
            (place[r["subject"]], r["predicate"].upper().replace(" ", "_"), place[r["object"]])
            for r in document.get("relations", ())
        ],
    }


def scale(er: Resolver, nodes: int) -> None:
    say(f"Writing {nodes:,} nodes")
    write_host(er, "graphrag", documents(nodes))
    before = query(er, _SIZE)
    print(f"{nodes:,} entity nodes; with their chunks, {before[0][0]:,} nodes and {before[0][1]:,} edges")
    heading("Step", "Time", "Client's peak memory", "Merges")
    run = ""
    for step in ("Dry run", "Run", "Undo"):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            run = process.submit(_measure, step, run).result()
    if (after := query(er, _SIZE)) != before:
        sys.exit(f"The undo left {after} nodes and edges, not {before}.")


def _measure(step: str, run_id: str) -> str:
    """In a process of its own, as a command would be."""
    started = time.perf_counter()
    with Resolver.connect() as er:
        run = er.undo(run_id) if step == "Undo" else er.adopt("graphrag", dry_run=step == "Dry run")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    merges = len(run.merged or run.detached)
    row(step, duration(time.perf_counter() - started), f"{peak / 1e9:.2f} GB", f"{merges:,}")
    return run.id


def accuracy(er: Resolver, corpora: Iterable[Path]) -> None:
    print("B-cubed F1 / pairwise F1, with no dream")
    heading("Corpus", "`ingest`", *(f"`adopt {profile}`" for profile in _NODE))
    for corpus in corpora:
        lines = (corpus / "documents.jsonl").read_text("utf-8").split("\n")
        stream = [json.loads(line) for line in lines if line]
        with (corpus / "gold.csv").open(encoding="utf-8", newline="") as file:
            gold = {(x["source"], x["mention"]): x["entity"] for x in csv.DictReader(file)}
        row(corpus.name, *(_scores(gold, _resolved(er, way, stream)) for way in ("ingest", *_NODE)))


def _resolved(er: Resolver, way: str, stream: list[Document]) -> Mapping[Key, str | None]:
    query(er, _ERASE)
    if way == "ingest":
        return er.ingest(stream).entities
    elements = write_host(er, way, stream)
    er.adopt(way)
    entities = dict(query(er, _ENTITIES))
    return {key: entities.get(element, element) for key, element in elements.items()}


def _scores(gold: Mapping[Key, str], found: Mapping[Key, str | None]) -> str:
    return f"{b_cubed(gold, found).f1:.3f} / {pairwise(gold, found).f1:.3f}"


@contextmanager
def _small_heap() -> Iterator[None]:
    """Of two such options, Java takes the last."""
    with patch.object(settings, "jvm_options", return_value=[*settings.jvm_options(), "-Xmx1g"]):
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    harness.add_server_option(parser)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--nodes", type=positive, default=200_000)
    what.add_argument("--corpus", type=Path, nargs="+", metavar="FOLDER")
    options = parser.parse_args()
    version = harness.VERSIONS[options.server]
    with _small_heap(), harness.server(version), Resolver.connect() as er:
        [[heap]] = query(er, _HEAP)
        print(f"Neo4j {version}, with a heap of {heap / 2**30:.1f} GB")
        if options.corpus:
            accuracy(er, options.corpus)
        else:
            scale(er, options.nodes)


if __name__ == "__main__":
    main()
