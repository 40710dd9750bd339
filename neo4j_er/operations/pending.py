"""`pending`: the review queue, with what a reviewer needs to answer it."""

from neo4j_er.errors import InputError, quoted
from neo4j_er.operations import reasons
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.show import entities_of
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.results import Entity, PendingPair, Snippet
from neo4j_er.store import entities, mentions, pairs

_SNIPPETS = 3
_HINT_LENGTH = 120
_ORDERS = {"confidence": pairs.page, "edges": pairs.page_by_edges}


@rare_collections()
def pending(
    tenant: Tenant, about: str | None, type: str | None, offset: int, limit: int, order: str
) -> list[PendingPair]:
    if order not in list(_ORDERS):
        raise InputError(f"order must be {' or '.join(_ORDERS)}, not {quoted(order)}")

    def work(view: View) -> list[PendingPair]:
        wanted = None if type is None else view.engine.config.types.canonical(text_argument("type", type))
        page = _ORDERS[order](view.tx, None if about is None else view.live(about), wanted, offset, limit)
        ids = {id for pair in page for id in (pair.start, pair.end)}
        found, snippets = entities_of(view, ids), mentions.snippets(view.tx, ids, _SNIPPETS)
        degrees = entities.degrees(view.tx, ids)
        told = {id: _told(found[id], snippets[id]) for id in found.keys() & snippets.keys()}
        return [
            PendingPair(
                left=found[a],
                right=found[b],
                confidence=confidence,
                evidence=reasons.shown(view.engine.matcher, reasons.decode(evidence)),
                left_mentions=snippets[a],
                right_mentions=snippets[b],
                question=f"Is {told[a]} the same as {told[b]}?",
                edges=degrees.get(a, 0) + degrees.get(b, 0),
            )
            for a, b, _, _, confidence, evidence, _ in page
            # A side may have been merged away since the page was read.
            if a in told and b in told
        ]

    return tenant.read(work)


def _told(entity: Entity, snippets: list[Snippet]) -> str:
    """The name, with what best tells it from a namesake."""
    known = [f"{name}: {value}" for name, value in entity.properties.items()]
    known += [values[0] for values in entity.keys.values() if values]
    hint = (
        entity.description or ", ".join(known) or next((f'"{s.context}"' for s in snippets if s.context), "")
    )
    hint = hint if len(hint) <= _HINT_LENGTH else hint[: _HINT_LENGTH - 1] + "…"
    details = filter(None, (entity.type, " ".join(hint.split()), *(f"from {s.source}" for s in snippets[:1])))
    return f"{entity.name} ({'; '.join(details)})"
