from itertools import count

import pytest

from neo4j_er import NotFound, Resolver
from neo4j_er.identity.decisions import Detach, Round
from neo4j_er.operations import dream, revisiting
from tests.building import NO_VECTORS, WARY, WordEmbedder, document, firm, person
from tests.inspecting import assert_sound, assignments, dump, ingest, on, picture, queue, sources_of


def pump(number):
    return {"name": f"Pump {number}", "type": "Product", "keys": {"gtin": f"40000000{number:05}"}}


def copies(er, things, times):
    """Each thing `times` over, with its copies far apart."""
    return ingest(er, *(document(f"{copy}/{n}", pump(n)) for copy in range(times) for n in range(things)))


def ingrid(born=None):
    return person("Ingrid Holm", properties={"birth_date": born} if born else {})


@pytest.fixture
def contested(plain):
    """A bare name joined the only one who bore it, and then a namesake came."""
    said = zip(["old", "bare", "young"], [ingrid("1970-03-14"), ingrid(), ingrid("1991-08-22")], strict=True)
    old, joined, young = (ingest(plain, document(source, mention))[0] for source, mention in said)
    assert old == joined != young
    return old, young


@pytest.fixture
def small_pages(monkeypatch):
    monkeypatch.setattr(dream, "_PAGE", 4)


def pairs(changes):
    return sorted((change.entity, change.other) for change in changes)


def test_new_evidence_merges_and_a_second_run_changes_nothing(plain):
    a, b = ingest(
        plain, *(document(n, firm(n, keys={"url": f"{n}.example"})) for n in ("Brelix", "Quorvane"))
    )
    both = firm("Brelix", keys={"url": ["Brelix.example", "Quorvane.example"]})
    ingest(plain, document("both", both))
    run = plain.dream()
    assert plain.show(a).id == plain.show(b).id
    assert {event.run for event in plain.history() if event.kind == "merge"} == {run.id}
    assert plain.stats().verdicts == 0
    before = dump(plain)
    assert plain.dream().visited == 0
    assert dump(plain) == before
    assert_sound(plain)


def test_only_what_is_new_is_revisited_and_nothing_is_embedded(driver, tenant):
    embedder = WordEmbedder()
    er, wary = (Resolver(driver, tenant, config, embedder=embedder) for config in (NO_VECTORS, WARY))
    copies(wary, 5, 2)
    embedder.texts.clear()
    assert len(er.dream().merged) == 5
    assert embedder.texts == []
    ingest(er, document("new", firm("Brelix")))
    assert (er.dream().visited, er.dream(all=True).visited) == (1, 6)
    assert_sound(er)


def test_a_large_entity_is_revisited_for_news_and_as_it_grows(plain):
    numbers = count()

    def visited_after(mentions, **fields):
        ingest(
            plain, *(document(str(next(numbers)), firm("Brelix Pumps", **fields)) for _ in range(mentions))
        )
        return plain.dream().visited

    assert [visited_after(mentions) for mentions in (64, 1, 6, 1)] == [1, 0, 0, 1]
    assert visited_after(1, aliases=["Brelix Hydraulics"]) == 1
    assert visited_after(1, keys={"domain": ["brelix.example"]}) == 1
    assert visited_after(1, properties={"founded": 1987}) == 1
    assert plain.stats().entities == 1


def test_a_join_on_a_name_that_became_ambiguous_is_taken_out_and_queued(plain, contested):
    old, young = contested
    (change,) = plain.dream().detached
    assert (change.entity, sources_of(plain, change.other)) == (old, ["bare"])
    assert queue(plain) == {frozenset((change.other, old)), frozenset((change.other, young))}
    before = picture(plain)
    plain.dream(all=True)
    assert picture(plain) == before
    assert_sound(plain)


def test_a_verdict_pins_the_mentions_that_its_giver_saw(plain, contested):
    plain.reject(*contested)
    assert plain.dream().detached == []


@pytest.mark.usefixtures("small_pages")
@pytest.mark.parametrize("everything", [False, True])
def test_a_dry_run_tells_what_the_real_one_does(plain, wary, contested, everything):
    copies(wary, 6, 3)
    before = dump(plain)
    planned = plain.dream(dry_run=True, all=everything)
    assert dump(plain) == before
    run = plain.dream(all=everything)
    assert len(run.merged) == 12
    assert pairs(planned.merged) == pairs(run.merged)
    assert [(c.name, c.other_name) for c in planned.queued] == [(c.name, c.other_name) for c in run.queued]
    assert (planned.visited, len(planned.detached)) == (run.visited, len(run.detached))
    assert {change.event for change in planned.merged} == {None}


def test_what_a_merge_stirs_up_is_settled_in_later_transactions_of_the_run(plain, wary, cypher, queries):
    first, *_ = copies(wary, 1, 12)
    cypher("MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id <> $id REMOVE e.er_marked", id=first)
    run = plain.dream()
    assert (run.visited, len(run.merged), plain.stats().entities) == (1, 11, 1)
    assert queries.count("entities/marked") > 2
    assert plain.dream().visited == 0


@pytest.fixture
def surveyed(monkeypatch):
    """For each transaction of a dream, how many entities each round looked from."""
    found, weigh = {}, revisiting.weigh

    def recorded(edit, *arguments):
        result = weigh(edit, *arguments)
        found.setdefault(edit.token, []).append(result.surveyed)
        return result

    monkeypatch.setattr(revisiting, "weigh", recorded)
    return found


def test_a_hub_gathers_all_its_pieces_without_weighing_all_in_each_round(plain, wary, cypher, surveyed):
    hub, *_ = ingest(plain, *(document(f"hub/{n}", pump(0)) for n in range(30)))
    copies(wary, 1, 45)
    assert len(plain.pending(hub, limit=100)) == 45
    cypher("MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id <> $id REMOVE e.er_marked", id=hub)
    plain.dream()
    assert max(next(iter(surveyed.values()))) < 30
    assert (plain.stats().entities, plain.dream().visited) == (1, 0)
    assert_sound(plain)


def test_a_page_of_a_large_tenant_lets_go_of_the_lock_before_it_has_settled(
    plain, wary, surveyed, monkeypatch
):
    for name, value in {"_PAGE": 40, "POOL_LIMIT": 1, "_SURVEYED_FOR_ONE": 2}.items():
        monkeypatch.setattr(dream, name, value)
    copies(wary, 2, 16)
    plain.dream()
    assert max(sum(rounds[:-1]) for rounds in surveyed.values()) < 20
    assert (plain.stats().entities, plain.dream().visited) == (2, 0)
    assert_sound(plain)


@pytest.mark.usefixtures("small_pages")
def test_an_interrupted_run_resumes(plain, wary, monkeypatch):
    copies(wary, 10, 2)
    settle, calls = dream._settle, []

    def interrupted(*arguments):
        deferred = settle(*arguments)
        calls.append(None)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return deferred

    monkeypatch.setattr(dream, "_settle", interrupted)
    with pytest.raises(KeyboardInterrupt):
        plain.dream()
    assert plain.stats().entities == 16
    assert_sound(plain)
    assert len(plain.dream().merged) == 6
    assert_sound(plain)


def test_undo_restores_and_its_pairs_wait_until_their_evidence_changes(plain, wary):
    ids = copies(wary, 2, 3)
    on(plain, ids[4], "SET e:Vip, e.tier = 1")
    before, run = picture(plain), plain.dream()
    undone = plain.undo(run.id)
    assert (len(undone.detached), undone.refused, plain.stats().verdicts) == (4, [], 0)
    assert picture(plain) == before
    assert plain.dream().merged == plain.dream(all=True).merged == plain.undo(run.id).detached == []
    assert queue(plain) >= {frozenset((change.entity, change.other)) for change in run.merged}
    ingest(plain, document("0/0", {**pump(0), "properties": {"colour": "red"}}), replace=True)
    assert {change.name for change in plain.dream().merged} == {"Pump 0"}
    assert_sound(plain)


def test_undo_puts_a_detached_mention_back_to_stay(plain, contested):
    before, run = assignments(plain), plain.dream()
    assert len(plain.undo(run.id).merged) == 1
    plain.dream(all=True)
    assert assignments(plain) == before
    assert plain.show(run.detached[0].other).id == contested[0]
    assert_sound(plain)


def test_undo_leaves_apart_what_the_run_merged_and_took_out_again(plain, wary, monkeypatch):
    a, b = copies(wary, 1, 2)
    before, weigh = picture(plain), revisiting.weigh

    def wavering(edit, ids, number):
        if number == 1:
            return Round(detachments=[Detach(a, [mention], [])])
        return weigh(edit, ids, number) if number == 0 else Round()

    mention = plain.show(b).mentions[0].id
    monkeypatch.setattr(revisiting, "weigh", wavering)
    run = plain.dream()
    assert pairs(run.merged) == pairs(run.detached) == [(a, b)]
    plain.undo(run.id)
    assert picture(plain) == before


def test_undo_leaves_what_a_verdict_has_since_confirmed(plain, wary):
    ids = copies(wary, 2, 2)
    run = plain.dream()
    verdict = plain.accept(ids[0], ids[2])
    undone = plain.undo(run.id)
    assert (len(undone.detached), len(undone.refused)) == (1, 1)
    assert verdict.id in undone.refused[0]
    assert [plain.show(id).id for id in ids] == [ids[0], ids[1], ids[0], ids[3]]
    assert_sound(plain)


def test_an_empty_tenant_and_an_unknown_run(plain):
    assert plain.undo(plain.dream().id).detached == []
    assert dump(plain) == ""
    with pytest.raises(NotFound, match="no run"):
        plain.undo("last night's")
