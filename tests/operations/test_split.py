import itertools
import random

import pytest

from neo4j_er import Conflict, InputError, NotFound
from tests.building import document, firm, person
from tests.inspecting import assert_sound, dump, edges, ingest, link, node, on, picture, queue, sources_of

NAMES = ["Brelix", "Quorvane", "Tamberlow", "Wexmoor"]


def keyed(name, **fields):
    return firm(name, keys={"url": f"{name}.example"}, **fields)


def employer(source, name, employee):
    return document(source, keyed(name), person(employee), relations=[(1, "works at", 0)])


def joined(er, source):
    return next(event.id for event in er.history() if (event.kind, event.source) == ("join", source))


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
@pytest.mark.parametrize(
    "merges", [[(0, 1), (0, 2), (0, 3)], [(2, 3), (1, 2), (0, 1)], [(0, 1), (2, 3), (1, 3)]]
)
def test_chains_of_merges_split_in_any_order(plain, merges, order):
    ids = ingest(plain, *(document(name, firm(name)) for name in NAMES))
    for number, id in enumerate(ids):
        on(plain, id, f"SET e:Mine{number}, e.shared = $number, e.own{number} = true", number=number)
        link(plain, id, "NEXT", ids[(number + 1) % 4], number=number)
    before = picture(plain)
    events = [plain.merge(ids[a], ids[b]) for a, b in merges]
    for place in order:
        assert plain.split(events[place].id).entity == events[place].absorbed
        assert_sound(plain)
    assert picture(plain) == before


def test_later_mentions_and_their_edges_go_to_the_half_that_they_match(plain):
    a, b = ingest(plain, employer("a", "Brelix", "Odile Farrant"), employer("b", "Quorvane", "Tomas Iversen"))
    event = plain.merge(a, b)
    ingest(plain, employer("a2", "Brelix", "Mina Okafor"), employer("b2", "Quorvane", "Ravi Castellan"))
    done = plain.split(event.id)
    assert (done.kept, done.entity, done.mentions) == (a, b, [("b", "m0"), ("b2", "m0")])
    staff = {id: sorted(fact.name for fact in plain.show(id).facts) for id in (a, b)}
    assert staff == {a: ["Mina Okafor", "Odile Farrant"], b: ["Ravi Castellan", "Tomas Iversen"]}
    assert_sound(plain)


def test_a_later_merged_entity_follows_as_one_piece_with_its_verdict(plain, wary):
    a, b, c = ingest(wary, *map(document, "abc", map(keyed, ["Brelix", "Quorvane", "Quorvane"])))
    on(plain, c, "SET e.tier = 3")
    first, second = plain.merge(a, b), plain.merge(a, c)
    assert plain.split(first.id).revoked == [first.verdict]
    assert (sources_of(plain, b), plain.show(c).id, node(plain, b)[1]["tier"]) == (["b", "c"], b, 3)
    assert_sound(plain)
    done = plain.split(second.id)
    assert (done.kept, done.entity, done.revoked) == (b, c, [second.verdict])
    assert_sound(plain)


def test_an_absorber_follows_the_half_that_it_matches(plain, wary):
    top, a, b = ingest(wary, *map(document, "tab", map(keyed, ["Quorvane", "Brelix", "Quorvane"])))
    for id in (top, a, b):
        on(plain, id, "SET e.tier = $id")
        link(plain, id, "LOOP", id, of=id)
    link(plain, top, "LOOP", top, of="again")
    link(plain, top, "LOOP", top, of="and again")
    before = picture(plain)
    first, second = plain.merge(a, b), plain.merge(top, a)
    assert (first.survivor, second.survivor) == (a, top)
    done = plain.split(first.id)
    assert (done.kept, done.entity, done.revoked) == (a, b, [first.verdict])
    assert (sources_of(plain, a), sources_of(plain, top)) == (["a"], ["b", "t"])
    assert_sound(plain)
    (standing,) = (event for event in plain.history(top) if event.kind == "merge" and not event.undone)
    plain.split(standing.id)
    assert picture(plain) == before


@pytest.mark.parametrize("seed", range(2))
def test_users_data_follows_its_id_through_any_tree_of_merges(plain, wary, seed):
    chance = random.Random(seed)
    ids = ingest(wary, *(document(f"d{number}", keyed(NAMES[number % 3])) for number in range(7)))
    for number, id in enumerate(ids):
        on(plain, id, f"SET e.shared = $id, e.own{number} = true")
        link(plain, id, "MINE", chance.choice(ids), number=number)
    before = edges(plain, "MINE")
    roots = list(ids)
    while len(roots) > 1:
        roots.remove(plain.merge(*chance.sample(roots, 2)).absorbed)
        if len(roots) < 3:
            ingest(plain, document(f"later{len(roots)}", keyed(chance.choice(NAMES[:3]))))
    while events := [event for event in plain.history() if event.kind == "merge" and not event.undone]:
        plain.split(chance.choice(events).id)
        assert_sound(plain)
        live = {id: plain.show(id, limit=0).id for id in ids}
        moved = {fields["number"]: (a, b) for a, _, b, fields in edges(plain, "MINE")}
        assert moved == {fields["number"]: (live[a], live[b]) for a, _, b, fields in before}
    for number, id in enumerate(ids):
        assert f"d{number}" in sources_of(plain, id)
        assert node(plain, id)[1].items() >= {"shared": id, f"own{number}": True}.items()
    assert edges(plain, "MINE") == before


def test_a_tie_is_put_to_review(plain, wary):
    a, b = ingest(wary, *map(document, "ab", [person("Odile Farrant")] * 2))
    event = plain.merge(a, b)
    assert ingest(plain, document("later", person("Odile Farrant"))) == [a]
    done = plain.split(event.id)
    assert (done.queued, done.tied) == (1, 0)
    (tied,) = ingest(plain, document("later", person("Odile Farrant")))
    assert queue(plain) == {frozenset((tied, a)), frozenset((tied, b))}
    assert plain.dream().merged == []
    plain.accept(tied, b)
    assert (sources_of(plain, b), queue(plain)) == (["b", "later"], set())
    assert_sound(plain)


def test_ties_stay_in_a_large_entity(plain):
    a, *_ = ingest(plain, *(document(f"d{number}", keyed("Brelix")) for number in range(600)))
    done = plain.split(joined(plain, "d1"))
    assert (done.queued, done.tied, plain.show(a).mention_count) == (0, 598, 599)


def test_a_join_is_undone_with_what_followed_it(plain):
    both = firm("Brelix", keys={"url": ["Brelix.example", "Quorvane.example"]}, aliases=["Quorvane"])
    said = [keyed("Brelix"), both, keyed("Quorvane")]
    (a,) = {
        id
        for source, mention in zip("abc", said, strict=True)
        for id in ingest(plain, document(source, mention))
    }
    done = plain.split(joined(plain, "b"))
    assert (sources_of(plain, a), sources_of(plain, done.entity)) == (["a"], ["b", "c"])
    assert_sound(plain)
    with pytest.raises(Conflict):
        plain.split(plain.show(a).mentions[0].id)


@pytest.mark.parametrize("choice", [{"sources": ["b"]}, {"mentions": [("b", "m0")]}])
def test_named_mentions_leave_with_their_edges(plain, choice):
    a, _ = ingest(plain, employer("a", "Brelix", "Odile Farrant"), employer("b", "Brelix", "Tomas Iversen"))
    link(plain, a, "MINE", a)
    done = plain.split(a, **choice)
    assert (done.kept, done.mentions) == (a, [("b", "m0")])
    assert [fact.name for fact in plain.show(done.entity).facts] == ["Tomas Iversen"]
    assert edges(plain, "MINE") == [(a, "MINE", a, {})]
    assert_sound(plain)


@pytest.mark.parametrize("source", ["a", "b"])
def test_taking_out_one_side_of_a_merge_restores_both(plain, source):
    ids = dict(
        zip("ab", ingest(plain, document("a", firm("Brelix")), document("b", firm("Quorvane"))), strict=True)
    )
    on(plain, ids["b"], "SET e.tier = 2")
    before, event = picture(plain), plain.merge(*ids.values())
    assert plain.split(event.survivor, sources=[source]).entity == ids[source]
    assert picture(plain) == before


def test_an_id_goes_with_all_of_its_mentions(plain):
    a, _, b = ingest(plain, *map(document, ["a", "a2", "b"], map(keyed, ["Brelix", "Brelix", "Quorvane"])))
    on(plain, b, "SET e.tier = 2")
    event = plain.merge(a, b)
    done = plain.split(a, sources=["a2", "b"])
    assert (plain.show(b).id, node(plain, done.entity)[1]["tier"]) == (done.entity, 2)
    assert plain.split(event.id).entity == b
    assert_sound(plain)


def test_the_halves_never_rejoin_on_their_own(plain):
    a, _ = ingest(plain, *map(document, "ab", [keyed("Brelix")] * 2))
    b = plain.split(a, sources=["b"]).entity
    ingest(plain, *map(document, "cde", [keyed("Brelix")] * 3))
    plain.dream(all=True)
    assert plain.show(a).id != plain.show(b).id
    assert frozenset((a, b)) not in queue(plain)
    assert_sound(plain)


def test_what_cannot_be_split_is_refused_and_changes_nothing(plain):
    a, b, c = ingest(plain, *(document(name, firm(name)) for name in NAMES[:3]))
    undone, emptied = plain.merge(a, b), plain.merge(a, c)
    plain.split(undone.id)
    plain.forget(source="Tamberlow")
    before = dump(plain)
    for error, words, id, options in [
        (Conflict, "undone already", undone.id, {}),
        (Conflict, "Nothing is left", emptied.id, {}),
        (InputError, "which mentions", a, {}),
        (InputError, "nothing would stay", a, {"sources": ["Brelix"]}),
        (InputError, "source, id", a, {"mentions": ("Brelix", "m0")}),
        (NotFound, "no mention from", a, {"sources": ["Quorvane"]}),
        (NotFound, "no mention from", a, {"mentions": [("Brelix", "m7")]}),
        (InputError, "must be a list", a, {"mentions": 7}),
        (NotFound, "no merge or join", "nothing", {}),
    ]:
        with pytest.raises(error, match=words):
            plain.split(id, **options)
    assert dump(plain) == before
