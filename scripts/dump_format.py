"""Writes a small graph in today's storage format to tests/data: python -m scripts.dump_format

Every later release must open it, so write a format's dump again only until that format is released.
"""

import json
import tempfile
from pathlib import Path

from neo4j import GraphDatabase

from neo4j_er import Config, Resolver
from neo4j_er.local import LocalServer
from neo4j_er.store.tenants import FORMAT
from tests import dumps
from tests.building import document, firm, person
from tests.inspecting import ingest, link, on
from tests.test_stored_format import DUMPS, public_view

TENANT = f"stored-format-{FORMAT}"


def fill(er: Resolver) -> dict[str, str]:
    """Leaves one of everything that a tenant can hold, and gives the ids that the test needs."""
    ids = _ingest(er) | _dream(er) | _merge(er) | _remove(er)
    mixed, _ = ingest(
        er, document("wiki/1", firm("Ostrava Mills")), document("wiki/2", firm("Ostrava Mills"))
    )
    ids |= {"kept": mixed, "split_off": er.split(mixed, sources=["wiki/2"], actor="ana").entity}
    ids["revoked"] = er.revoke(er.reject(ids["firm"], mixed, actor="ana").id, actor="ana").id
    ingest(er, document("chat/1", person("Joanna Whitcombe", properties={"office": "Leeds"})))
    ingest(er.for_tenant(er.tenant, _joining_nothing()), document("chat/2", person("J. Whitcombe")))
    er.rename(ids["firm"], "Brightmoor")
    return ids


def _ingest(er: Resolver) -> dict[str, str]:
    priya = person(
        "Priya Raghunathan",
        description="Head of engineering",
        context="Priya Raghunathan approved the new frame.",
        aliases=["Pri"],
        keys={"email": ["priya@brightmoor.example"]},
        properties={"office": "Leeds", "floor": 3, "remote": False, "desk": {"row": 2}},
        confidence=0.9,
    )
    employer, junk = firm("Brightmoor Cycles Ltd"), {"name": "Chapter 7"}
    said = [(0, "works at", 1), (0, "wrote", 2)]
    first = document("mail/1", priya, employer, junk, relations=said, url="https://mail.example/1")
    second = document("mail/2", person("Raghunathan, Priya"), employer, relations=said[:1])
    found = er.ingest([first | {"observed_at": "2026-03-02T09:00:00Z"}, second]).entities
    return {"person": found["mail/1", "m0"], "firm": found["mail/1", "m1"]}


def _dream(er: Resolver) -> dict[str, str]:
    wary = er.for_tenant(er.tenant, _joining_nothing())
    a, b = ingest(
        wary, document("news/1", firm("Quillex Labs")), document("news/2", firm("Quillex Labs Inc"))
    )
    return {"run": er.dream().id, "dreamt_a": a, "dreamt_b": b}


def _merge(er: Resolver) -> dict[str, str]:
    survivor, absorbed = ingest(
        er,
        document("crm/1", firm("Tolvane"), person("Idris Achterberg"), relations=[(1, "founded", 0)]),
        document("crm/2", firm("Kestrel Cells")),
    )
    on(er, survivor, "SET e.rating = 5 CREATE (:Note {about: $tenant})-[:CITES]->(e)")
    on(
        er,
        absorbed,
        "SET e:Supplier, e.audited = date('2026-01-05') CREATE (:Note {about: $tenant})-[:ON]->(e)",
    )
    link(er, survivor, "BUYS_FROM", absorbed, since=2021)
    event = er.merge(survivor, absorbed, actor="ana", note="One VAT number")
    assert event.survivor == survivor
    return {"merge": event.id, "survivor": survivor, "absorbed": absorbed}


def _remove(er: Resolver) -> dict[str, str]:
    withdrawn, forgotten = ingest(
        er, document("draft/1", firm("Velmora")), document("private/1", person("Osric Fennimore"))
    )
    er.ingest([document("draft/1", firm("Harrowgate Steel"))], replace=True)
    er.forget(source="private/1")
    return {"withdrawn": withdrawn, "forgotten": forgotten}


def _joining_nothing() -> Config:
    return Config(matching={"join": 1, "review": 0.05})


def _as_lines(content: dict[str, object]) -> str:
    """JSON with one node or edge a line, so that a diff can be read."""

    def lines(value: object) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'"{name}": {lines(value)}' for name, value in content.items()) + "\n}\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        server = LocalServer(Path(home))
        try:
            address = server.start()
            with GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
                er = Resolver(driver, TENANT)
                content = {"tenant": TENANT, "ids": fill(er), "view": public_view(er), **dumps.dump(driver)}
        finally:
            server.stop()
    target = DUMPS / f"format-{FORMAT}.json"
    target.write_text(_as_lines(content), encoding="utf-8")
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
