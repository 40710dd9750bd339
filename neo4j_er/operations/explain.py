"""`explain`: a score, evidence by evidence."""

from neo4j_er.errors import InputError, NotFound, quoted
from neo4j_er.identity.decisions import Match, pair_of
from neo4j_er.operations import reasons, revisiting, verdicts
from neo4j_er.operations.arguments import mention_argument, text_argument
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.results import Explanation
from neo4j_er.store import edges, families, mentions, pairs, records
from neo4j_er.store.transaction import Row


def explain(tenant: Tenant, a: str | tuple[str, str], b: str | None) -> Explanation:
    def work(view: View) -> Explanation:
        if not isinstance(a, str):
            return _join(view, a, mentions.placement(view.tx, None, *mention_argument(a)))
        if text_argument("An id", a).startswith("m-"):
            return _join(view, a, mentions.placement(view.tx, a))
        if b is None:
            return _merge(view, a)
        if not view.tx.ids.is_id(a):  # Two strings may also be a source and a mention's id there.
            return _join(view, (a, b), mentions.placement(view.tx, None, *mention_argument((a, b))))
        return _pair(view, a, b)

    return tenant.read(work)


def _join(view: View, named: object, placement: Row) -> Explanation:
    if placement is None:
        raise NotFound(f"Tenant {quoted(view.tx.tenant)} has no mention or entity {quoted(named)}.")
    entity, score = placement["entity"], placement["score"]
    reason = placement["reason"] if entity else f"set aside: {placement['reason']}"
    return Explanation(
        left=placement["id"],
        right=entity or "",
        confidence=score,
        outcome=reason if score is None else "joined its entity",
        evidence=reasons.shown(view.engine.matcher, reasons.decode(placement["evidence"])),
        algorithm=placement["algorithm"],
    )


def _merge(view: View, id: str) -> Explanation:
    for event in records.read(view.tx, [id]):
        if event.kind == "merge":
            return Explanation(
                left=event.left,
                right=str(event.right),
                confidence=event.score,
                outcome=f"merged by {event.actor}" + (", and undone since" if event.undone else ""),
                evidence=reasons.shown(view.engine.matcher, reasons.decode(event.evidence)),
                algorithm=event.algorithm,
            )
    raise InputError(
        f"{quoted(id)} is no join or merge. explain takes one of those, a mention, or two entities."
    )


def _pair(view: View, a: str, b: str) -> Explanation:
    (left, _), (right, _) = view.follow([a, b])
    if left == right:
        family = families.read(view.tx, [left])
        if events := [event for id in (a, b) if (event := family[id].event) and a != b]:
            return _merge(view, max(events))
        raise InputError(f"explain takes two entities, not {quoted(a)} and itself.")
    matcher, pair = view.engine.matcher, pair_of(left, right)
    match, verdict = revisiting.compare(view, left, right), verdicts.between(view, pair)
    veto = match.veto and matcher.describe(match.veto)
    related = edges.predicates(view.tx, [pair]).get(pair, ())
    if not (veto or all(map(view.engine.config.predicates.is_naming, related))):
        veto, match.confidence = "a source relates the two to each other", 0.0
    queued = [found for found in pairs.between(view.tx, pair) if found.status == "pending"]
    if queued and not veto:  # The queue's score also counts the pair's rivals.
        match = Match(match.entity, queued[0].confidence, reasons.decode(queued[0].evidence))
    if verdict or veto:
        outcome = f"kept apart by a {'verdict' if verdict else 'veto'}"
    else:
        outcome = "pending review" if queued else _band(view, match)
    return Explanation(
        left=left,
        right=right,
        confidence=match.confidence,
        outcome=outcome,
        evidence=reasons.shown(matcher, match.evidence),
        veto=veto,
        verdict=verdict.id if verdict else None,
        algorithm=matcher.version,
    )


def _band(view: View, match: Match) -> str:
    bands = view.engine.config.matching
    if match.confidence >= bands.join:
        return "alike enough to merge, if neither has a rival"
    return "alike enough to review" if match.confidence >= bands.review else "kept apart"
