import re
from pathlib import Path

import pytest

from neo4j_er import Conflict, InputError, NotFound
from tests.building import document, firm, person
from tests.inspecting import assert_sound, assignments, dump, ingest, on, queue, sources_of

ODILE = person("Odile Farrant", keys={"email": "odile@brelix.example"})


@pytest.fixture
def pair(wary):
    return ingest(wary, *(document(source, {**ODILE, "context": f"seen in {source}"}) for source in "ab"))


@pytest.fixture
def rivals(wary):
    """Two namesakes that a veto keeps apart, and a mention that may be either."""
    born = [person("Ingrid Holm", properties={"birth_date": day}) for day in ("1970-03-14", "1991-08-22")]
    return ingest(wary, *map(document, ["old", "young", "either"], [*born, person("Ingrid Holm")]))


def set_status(er, a, b, status, **more):
    query = "MATCH (:Entity {er_id: $a})-[s:SAME_AS]-(:Entity {er_id: $b}) SET s += $fields RETURN 1"
    assert er.cypher(query, a=a, b=b, fields={"status": status, **more})


def statuses(er):
    rows = er.cypher("MATCH (:Entity {er_tenant: $tenant})-[s:SAME_AS]->() RETURN s.status AS status")
    return sorted(row["status"] for row in rows)


def test_a_pair_shows_both_sides_and_the_evidence(wary, pair):
    (found,) = wary.pending()
    assert [found.right.id, found.left.id] == pair
    assert [m.context for m in (*found.right_mentions, *found.left_mentions)] == ["seen in a", "seen in b"]
    assert found.evidence
    assert found.question.count("Odile Farrant") == 2


def test_the_queue_is_paged_and_filtered_with_rivals_together(wary, pair, rivals):
    firms = ingest(wary, *map(document, "xy", [firm("Brelix")] * 2))

    def listed(**options):
        return [(found.left.id, found.right.id) for found in wary.pending(**options)]

    whole = listed()
    assert len(whole) == 4
    assert [found for offset in range(5) for found in listed(offset=offset, limit=1)] == whole
    first, second = (place for place, (left, _) in enumerate(whole) if left == rivals[2])
    assert second == first + 1
    assert listed(type="ORG") == listed(about=firms[0]) == [(firms[1], firms[0])]
    assert listed(about=firms[0], type="Person") == []


def test_accepting_one_rival_settles_the_other(wary, rivals):
    old, _, either = rivals
    verdict = wary.accept(either, old, actor="ana", note="same badge")
    assert (verdict.same, verdict.survivor, verdict.actor, verdict.note) == (True, old, "ana", "same badge")
    assert queue(wary) == set()
    assert wary.accept(either, old).id == verdict.id
    assert_sound(wary)


def test_rejecting_one_rival_lets_the_other_win(plain, rivals):
    old, young, either = rivals
    assert plain.dream().merged == []
    plain.reject(either, old)
    plain.dream()
    assert plain.show(either).id == young


def test_a_rejected_pair_is_never_asked_again_nor_bridged(plain, wary, pair):
    verdict = plain.reject(*pair)
    assert plain.reject(*pair[::-1]).id == verdict.id
    ingest(wary, *map(document, "cd", [ODILE] * 2))
    ingest(plain, document("e", ODILE))
    plain.dream(all=True)
    live = frozenset(plain.show(id).id for id in pair)
    assert len(live) == 2
    assert live not in queue(plain)
    assert statuses(plain).count("rejected") == 1
    assert_sound(plain)


def test_a_rejection_follows_its_side_through_a_merge_and_back(plain, wary):
    (other,) = ingest(wary, document("other", firm("Brelix")))
    a, b = ingest(wary, *map(document, "ab", [ODILE] * 2))
    verdict, event = plain.reject(a, b), plain.merge(other, b)
    assert plain.explain(a, other).verdict == verdict.id
    plain.split(event.id)
    assert (plain.explain(a, other).verdict, plain.explain(a, b).verdict) == (None, verdict.id)
    assert_sound(plain)


def test_a_direct_answer_revokes_what_it_contradicts(plain, pair):
    no = plain.reject(*pair)
    yes = plain.accept(*pair)
    assert (yes.revoked, statuses(plain)) == ([no.id], [])
    again = plain.reject(*pair)
    assert (again.revoked, again.same, statuses(plain)) == ([yes.id], False, ["rejected"])
    assert [plain.show(id).id for id in pair] == pair
    assert plain.merge(*pair).revoked == [again.id]
    assert_sound(plain)


def test_a_pair_that_was_merged_meanwhile(plain, pair):
    assert len(plain.dream().merged) == 1
    assert "one entity now" in plain.answer([(*pair, False)]).refused[0]
    with pytest.raises(Conflict):
        plain.reject(*pair, if_pending=True)
    plain.reject(*pair)
    assert [sources_of(plain, id) for id in pair] == [["a"], ["b"]]
    assert_sound(plain)


def test_a_pair_whose_side_is_gone_or_itself_is_refused(plain, pair):
    with pytest.raises(InputError, match="and itself"):
        plain.reject(pair[0], pair[0])
    plain.ingest([document("b")], replace=True)
    with pytest.raises(NotFound, match="withdrawn"):
        plain.accept(*pair)
    assert queue(plain) == set()


def test_revoking_moves_no_mention_and_reopens_the_question(wary, pair):
    no = wary.reject(*pair)
    assert wary.revoke(no.id).revoked == wary.revoke(no.id).revoked == [no.id]
    assert statuses(wary) == ["pending"]
    yes, before = wary.accept(*pair), assignments(wary)
    wary.revoke(yes.id)
    assert (assignments(wary), wary.stats().verdicts) == (before, 0)
    with pytest.raises(NotFound):
        wary.revoke(yes.event)


def test_bulk_answers_cannot_bridge_a_rejection(wary):
    a, b, c = ingest(wary, *map(document, "abc", [ODILE] * 3))
    answers = wary.answer([(a, b, True), (b, c, True), (a, c, False), (a, "e-unknown", True)])
    assert ([v.same for v in answers.verdicts], len(answers.refused)) == ([False, True], 2)
    assert wary.show(a).id != wary.show(c).id
    assert_sound(wary)


def test_dream_acts_on_statuses_set_in_cypher(wary, pair, rivals):
    old, _, either = rivals
    (seen,) = wary.pending(about=old)
    set_status(wary, *pair, "rejected")
    set_status(wary, either, old, "accepted", actor="ana", note="same badge")
    assert wary.dream(dry_run=True).answered == wary.dream().answered == 2
    assert (wary.show(either).id, statuses(wary)) == (old, ["rejected"])
    told = {event.kind: (event.actor, event.note, event.score) for event in wary.history()}
    assert told["same"] == ("ana", "same badge", seen.confidence)
    assert told["different"][0] == "cypher"
    assert_sound(wary)


def test_nothing_overwrites_a_status_meanwhile(plain, wary):
    (other,) = ingest(wary, document("other", {"name": "Brelix"}))
    a, b = ingest(wary, *map(document, "ab", [ODILE] * 2))
    set_status(wary, a, b, "rejected")
    assert "in Cypher" in plain.answer([(a, b, True)]).refused[0]
    ingest(plain, document("a", {**ODILE, "context": "now with a context"}), replace=True)
    plain.split(plain.merge(other, b).id)
    plain.merge(other, b)
    assert plain.dream().answered == 1
    assert plain.explain(a, b).outcome == "kept apart by a verdict"
    assert_sound(plain)


def test_a_status_cannot_overrule_a_verdict(plain, pair):
    verdict = plain.reject(*pair)
    set_status(plain, *pair, "accepted")
    (refusal,) = plain.dream().refused
    assert verdict.id in refusal
    assert statuses(plain) == ["rejected"]
    assert_sound(plain)


@pytest.mark.parametrize("edit", ["DELETE s", "SET s.status = 'pending'"])
def test_a_verdict_holds_without_its_edge_and_gets_it_back(plain, pair, edit):
    plain.reject(*pair)
    plain.rebuild()  # This one only records the other bands.
    for repair in (plain.rebuild, lambda: plain.reject(*pair)):
        on(plain, pair[0], f"MATCH (e)-[s:SAME_AS]-() {edit}")
        assert [violation.invariant for violation in plain.check().violations] == [5]
        assert plain.dream(all=True).merged == []
        repair()
        assert statuses(plain) == ["rejected"]
        assert_sound(plain)


@pytest.mark.parametrize("removal", ["replace", "forget"])
def test_a_verdict_outlives_its_anchor_and_goes_with_the_last_mention(plain, removal):
    def remove(source):
        plain.forget(source=source) if removal == "forget" else plain.ingest([document(source)], replace=True)
        assert_sound(plain)

    a, *_ = ingest(plain, *map(document, "abc", [ODILE] * 3))
    done = plain.split(a, sources=["c"])
    remove("a")
    assert plain.dream(all=True).merged == []
    assert plain.explain(a, done.entity).verdict == done.verdict
    remove("b")
    assert (plain.stats().verdicts, statuses(plain)) == (0, [])


@pytest.mark.parametrize("options", [{"note": 0}, {"note": ["x"]}, {"note": "\ud800"}, {"actor": 7}])
def test_a_bad_signature_is_refused(plain, pair, options):
    before = dump(plain)
    with pytest.raises(InputError, match=next(iter(options))):
        plain.reject(*pair, **options)
    assert dump(plain) == before


def test_every_query_of_the_cookbook_finds_something(plain, pair):
    a, _, b = ingest(
        plain, *map(document, "xyz", [firm("Brelix", keys={"url": "b.example"})] * 2 + [firm("Wex")])
    )
    for id in (a, b):
        on(plain, id, "SET e.tier = $id")
    plain.merge(a, b)
    page = (Path(__file__).parents[2] / "docs/review.md").read_text("utf-8")
    for query in re.findall(r"```cypher\n(.*?)```", page, re.DOTALL):
        assert plain.cypher(query, id=pair[0]), query
    assert plain.dream().answered == 1
