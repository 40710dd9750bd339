"""neo4j_er, given everything in one call (`bulk`) or a document a call (`single`)."""

import time

from benchmarks.contestants import WARM_UP, Assignments, Document, Result, compete
from neo4j_er import Resolver


def run(mode: str, documents: list[Document]) -> Result:
    calls: list[float] = []
    assignments: Assignments = {}
    with Resolver.connect() as er:

        def feed(part: list[Document]) -> None:
            for batch in [part] if mode == "bulk" else [[document] for document in part]:
                started = time.perf_counter()
                report = er.ingest(batch)
                calls.append(time.perf_counter() - started)
                assignments.update(report.entities)

        feed(documents[:WARM_UP])
        calls.clear()
        feed(documents[WARM_UP:])
    return calls, assignments


if __name__ == "__main__":
    compete(run)
