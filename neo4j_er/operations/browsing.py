"""`search`, `stats`, `overview` and `verdicts`: ways into a tenant for one who holds no id yet."""

from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.show import entity_of
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.verdicts import result
from neo4j_er.operations.workspace import View
from neo4j_er.results import Entity, Overview, Stats, Verdict
from neo4j_er.store import overview as stored
from neo4j_er.store import tenants

_MOST_TYPES = 100


def search(tenant: Tenant, text: str, limit: int) -> list[Entity]:
    text_argument("The text to search for", text)
    tenant.database.require_schema()
    return tenant.read(lambda view: [entity_of(view, *row) for row in stored.named(view.tx, text, limit)])


def stats(tenant: Tenant) -> Stats:
    return tenant.read(
        lambda view: Stats(tenant=tenant.name, embedder=view.state.embedder, **tenants.count(view.tx))
    )


def overview(tenant: Tenant, limit: int) -> Overview:
    return tenant.read(
        lambda view: Overview(
            types=stored.types(view.tx, _MOST_TYPES),
            largest=[entity_of(view, *row) for row in stored.largest(view.tx, limit)],
            weakest_joins=stored.weakest_joins(view.tx, limit),
            runs=stored.runs(view.tx, limit),
        )
    )


def verdicts(tenant: Tenant, actor: str | None, limit: int) -> list[Verdict]:
    if actor is not None:
        text_argument("actor", actor)

    def work(view: View) -> list[Verdict]:
        tenants.read(view.tx)  # This refuses a newer storage format.
        return [result(record) for record in stored.verdicts(view.tx, actor, limit)]

    return tenant.read(work)
