"""`retract`: takes an answer back with what it did, so that its pair is an open question again."""

from neo4j_er.errors import Conflict
from neo4j_er.identity.decisions import Match, Pair, pair_of
from neo4j_er.operations import cutting, queueing, reasons, revisiting, verdicts
from neo4j_er.operations.arguments import check_signature
from neo4j_er.operations.split import plan_unmerge
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Verdict
from neo4j_er.store import entities, pairs, records
from neo4j_er.store.records import Record


def retract(tenant: Tenant, verdict_id: str, actor: str, note: str | None) -> Verdict:
    check_signature(actor, note)

    def work(edit: Edit) -> Verdict:
        verdict = verdicts.read(edit, verdict_id)
        if verdict.undone:
            raise Conflict(f"Verdict {verdict.id} was taken back or overruled already.")
        verdicts.revoke(edit, [verdict], actor, note)
        if verdict.kind == "different":
            pair = verdicts.sides(verdict)
            verdicts.show_rejections(edit, pair)
            _reopen(edit, verdict, pair, revisiting.compare(edit, *pair))
        for merge in records.read(edit.tx, [verdict.event] if verdict.event else []):
            if merge.kind == "merge" and not merge.undone:
                pair = _part(edit, merge, actor)
                verdict.left, verdict.right = pair
                _reopen(
                    edit, verdict, pair, Match(pair[0], merge.score or 0.0, reasons.decode(merge.evidence))
                )
        return verdicts.result(verdict, [verdict.id])

    return tenant.write(work)


def _part(edit: Edit, merge: Record, actor: str) -> Pair:
    cut = plan_unmerge(edit, merge, actor)
    if contradicted := cutting.apply(edit, [cut], actor):
        raise Conflict(f"Verdict {contradicted[0]} also says that the two are one. Retract that first.")
    records.save(
        edit.tx, [Record(id=edit.new_id("r"), kind="split", left=cut.kept, right=cut.target, actor=actor)]
    )
    return pair_of(cut.kept, cut.target)


def _reopen(edit: Edit, verdict: Record, pair: Pair, match: Match) -> None:
    """Weighing again brings back the rivals that the answer had settled. The hold keeps `dream` off."""
    entities.mark(edit.tx, pair)
    revisiting.hold(edit, [(id, verdict.id) for id in pair])
    revisiting.reweigh(edit, pair)
    if not pairs.between(edit.tx, pair):
        queueing.enqueue(edit, {pair: match})
