"""A tenant with doubts in it, for the tests of everything that reviews."""

from neo4j_er import Config, Resolver
from tests.building import document, firm, person

# Nearly every doubt is queued, whatever the weights are.
CAUTIOUS = Config(embedder={"backend": "none"}, matching={"join": 0.9999, "review": 0.01})


def doubtful(driver, tenant):
    """A resolver, and ids by source. Three pairs wait: each short name against its full one."""
    er = Resolver(driver, tenant, CAUTIOUS)
    ids = {}
    for said in (
        document(
            "joanna",
            person("Joanna Whitcombe", properties={"office": "Leeds"}, context="Joanna Whitcombe signed."),
            url="https://wiki.example/joanna",
        ),
        document("j", person("J. Whitcombe", properties={"office": "Leeds"}), url="javascript:alert(1)"),
        document("margaret", person("Margaret Okafor"), firm("Tolvane"), relations=[(0, "founded", 1)]),
        document("m", person("M. Okafor"), firm("Quillex"), relations=[(0, "audits", 1)]),
        document("kestrel", firm("Kestrel Cells Zorbach")),
        document("k", firm("Kestrel Cells Zorbahc")),
    ):
        ids[said["source"]] = er.ingest([said]).entities[said["source"], "m0"]
    return er, ids


def queue(er, **options):
    return [{pair.left.id, pair.right.id} for pair in er.pending(**options)]


def graph(er):
    """All that the tenant holds, to show that something changed none of it."""
    return list(er.export()), er.history(), er.stats(), queue(er)


def await_names(er):
    er.cypher("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()")
