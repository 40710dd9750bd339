import contextlib

import pytest

from neo4j_er import Conflict, InputError, NotFound, Resolver
from neo4j_er.operations import auditing, forget
from neo4j_er.store import entities, integrity
from tests.building import NO_VECTORS, WARY, WordEmbedder, document, firm, person
from tests.inspecting import assert_sound, dump, edges, ingest, link, node, on, picture, traces

KEY = {"email": "odile@brelix.example"}
PUBLIC = document("public", person("Odile Farrant", keys=KEY), firm("Brelix"), relations=[(0, "works at", 1)])
SECRET = {
    "source": "private/zqsource",
    "url": "https://zqurl.example",
    "mentions": [
        person(
            "Odile Zqmiddle Farrant",
            aliases=["Zqalias"],
            description="zqdescription",
            context="zqcontext",
            keys={**KEY, "zqkind": "zqkey"},
            properties={"zqproperty": {"zqnested": "zqvalue"}},
            id="m0",
        ),
        {"id": "m1", "name": "Zqthing", "type": "Zqtype"},
        firm("Brelix", id="m2"),
        {"id": "zqid", "name": "he", "context": "zqaside"},
    ],
    "relations": [
        {"subject": "m0", "predicate": "zqpredicate", "object": "m1"},
        {"subject": "m0", "predicate": "works at", "object": "m2", "properties": {"zqedge": "zqsince"}},
        {"subject": "zqid", "predicate": "zqlikes", "object": "m2"},
    ],
}


@pytest.fixture
def er(driver, tenant):
    return Resolver(driver, tenant, NO_VECTORS, embedder=WordEmbedder())


def vectors(er, id):
    return on(er, id, "RETURN e.er_centroid, [k IN keys(e) WHERE k STARTS WITH 'er_vector_' | e[k]]")


@pytest.mark.parametrize("choice", [{"source": "private/zqsource"}, {"prefix": "private/"}])
def test_the_graph_is_as_if_the_source_had_never_been(er, choice):
    (odile,) = ingest(er, PUBLIC)
    before = picture(er), vectors(er, odile), dump(er).count('"ErKey"')
    assert ingest(er, SECRET) == [odile]
    done = er.forget(**choice)
    assert (done.sources, done.mentions, done.entities) == (1, 4, 1)
    assert traces(er, "zq") == []
    assert (picture(er), vectors(er, odile), dump(er).count('"ErKey"')) == before
    assert er.forget(**choice).sources == 0
    assert_sound(er)


def test_a_prefix_takes_no_neighbour_and_goes_in_batches(er, monkeypatch):
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 2)
    sources = ["mail", "mail.", "mail/", "mail/1", "mail/2", "mail/3", "mail/😀", "mail0"]
    ingest(er, *(document(source, firm("Brelix")) for source in sources))
    assert er.forget(prefix="mail/").sources == 5
    assert [row["source"] for row in er.export(assignments=True)] == ["mail", "mail.", "mail0"]
    assert_sound(er)


def test_an_entity_goes_from_every_document_and_the_rest_stays(er, monkeypatch):
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 4)
    secret = person("Zqora Zqvist", context="zqcontext", keys={"email": "zq@zq.example"})
    said = [
        document(s, secret, firm("Brelix", context="pumps"), relations=[(0, "works at", 1)]) for s in "abc"
    ]
    id, *_, absorbed = ingest(er, *said, document("alone", person("Zqed Zquill")))
    er.merge(id, absorbed, note="Zqed is her pen name")
    er.rename(id, "Zqrenamed")
    on(er, id, "SET e:Zqlabel, e.mine = 'zqmine'")
    brelix = er.find("Brelix")[0].entity.id
    link(er, brelix, "ZQEDGE", id)
    assert er.forget(entity=absorbed).entities == 1
    assert traces(er, "zq") == []
    assert (er.show(brelix).mention_count, er.stats().sources) == (3, 3)
    for each in (id, absorbed):
        with pytest.raises(NotFound, match="was forgotten"):
            er.show(each)
    assert er.ingest(said).unchanged == 3
    assert er.forget(entity=id).entities == 0
    assert_sound(er)


def test_a_canonical_name_goes_with_the_mention_that_gave_it(driver, tenant):
    er = Resolver(driver, tenant, WARY)
    ingest(er, document("first", firm("Zqorvane Holdings")))
    (other,) = ingest(er, document("second", firm("Zqorvane Holding")))
    assert er.show(other).canonical_name == "Zqorvane Holdings"
    er.forget(source="first")
    assert traces(er, "Holdings") == []
    assert_sound(er)


@pytest.mark.parametrize("split_first", [False, True])
def test_a_tombstone_loses_the_name(er, split_first):
    named = [
        firm("Brelix"),
        *(firm(name, keys={"url": "q.example"}) for name in ("Quorvane Zqx", "Quorvane")),
    ]
    a, b, _ = ingest(er, *map(document, "abc", named))
    er.merge(a, b)
    on(er, b, "SET e.name = 'Quorvane Zqx'")
    if split_first:
        er.split(a, sources=["b"])
    er.forget(source="b")
    assert traces(er, "zq") == []
    assert er.show(b).id == a
    assert_sound(er)


def test_notes_go_from_verdicts_standing_revoked_and_about_others(er):
    a, b, c = ingest(er, *(document(name[-3:], firm(name)) for name in ("Zqorvane", "Brelix", "Tamberlow")))
    er.revoke(er.reject(a, b, note="zqfirst").id, note="zqsecond")
    er.reject(a, c, note="zqthird")
    er.revoke(er.reject(b, c, note="One was bought by ZQORVANE.").id, note="kept")
    er.forget(entity=a)
    assert traces(er, "zq") == []
    assert [event.note for event in er.history() if event.note] == ["kept"]
    assert_sound(er)


def test_corrections_keep_neither_names_nor_entities(er):
    key = {"url": "brelix.example"}
    id, _ = ingest(
        er,
        document("a", firm("Brelix", keys=key, aliases=["Pumpworks"])),
        document("b", firm("Brelix Zqx", keys=key, aliases=["Zqalias"])),
    )
    er.rename(id, "Brelix Zqx")
    for alias in ("Zqalias", "Pumpworks"):
        er.drop_alias(id, alias)
    er.forget(source=min(m.source for m in er.show(id).mentions if m.mention == "correction"))
    er.forget(source="b")
    assert traces(er, "zq") == []
    assert er.show(id).aliases == []
    assert_sound(er)
    assert er.forget(source="a").entities == 1
    assert traces(er, "Brelix") == traces(er, "Pumpworks") == []
    assert_sound(er)


def test_a_withdrawn_entity_keeps_users_data_until_it_is_forgotten(er):
    a, b = ingest(er, document("a", firm("Zqorvane", properties={"zq": 1})), document("b", firm("Brelix")))
    on(er, a, "SET e:Mine, e.note = 'my own'")
    link(er, a, "MINE", b)
    er.ingest([document("a")], replace=True)
    assert (node(er, a), traces(er, "zq")) == (({"Tombstone"}, {"note": "my own"}), [])
    assert len(on(er, a, "MATCH (e)-[:MINE]->() RETURN 1")) == 1
    assert er.forget(entity=a).entities == 1
    assert traces(er, "mine") == traces(er, "my own") == edges(er) == []
    assert [event.kind for event in er.history(a)] == ["withdraw", "forget"]
    assert_sound(er)


def test_everything_goes_and_an_interrupted_run_resumes(er, monkeypatch):
    odile, _ = ingest(er, PUBLIC, SECRET)
    er.merge(odile, er.find("Brelix")[0].entity.id, note="zqnote")
    on(er, odile, "CREATE (e)<-[:ABOUT]-(:Note {of: $tenant})")
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 1)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(forget.tenants, "erase_rest", lambda *_: 1 / 0)
        er.forget(everything=True)
    with pytest.raises(Conflict, match="middle of `forget`"):
        er.resolve("Quorvane")
    er.forget(everything=True)
    assert er.cypher("MATCH (n) WHERE $tenant IN [n.er_tenant, n.of] RETURN labels(n) AS l") == [
        {"l": ["Note"]}
    ]
    assert ingest(er, PUBLIC) != [odile]
    assert_sound(er)


@pytest.mark.parametrize(
    "choice", [{}, {"prefix": ""}, {"everything": "no"}, {"source": 3}, {"source": "a", "everything": True}]
)
def test_an_unclear_choice_erases_nothing(er, choice):
    ingest(er, PUBLIC)
    before = dump(er)
    with pytest.raises(InputError):
        er.forget(**choice)
    assert dump(er) == before


def test_a_small_tenant_goes_whole_or_not_at_all(er, monkeypatch):
    ingest(er, PUBLIC, SECRET)
    before = dump(er)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(forget.tenants, "erase", lambda *_: 1 / 0)
        er.forget(everything=True)
    assert dump(er) == before
    done = er.forget(everything=True)
    assert (done.sources, done.mentions, done.entities, dump(er)) == (2, 6, 3, "")


def test_readers_work_between_any_two_batches_of_a_large_tenant(er, monkeypatch):
    odile, _ = ingest(er, PUBLIC, SECRET)
    er.merge(odile, er.find("Brelix")[0].entity.id)
    ingest(Resolver(er.driver, er.tenant, WARY, embedder=WordEmbedder()), PUBLIC | {"source": "again"})
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 1)
    monkeypatch.setattr(forget, "_NODES_AT_ONCE", 2)
    step, found = forget._everything, []

    def watched(edit):
        found.append(bool(er.find("Odile Farrant")))
        er.pending(), er.history(), er.overview(), er.stats(), er.search("odile"), list(er.export())
        with contextlib.suppress(NotFound):
            str(er.show(odile))
        return step(edit)

    monkeypatch.setattr(forget, "_everything", watched)
    er.forget(everything=True)
    assert found[:5] == [True, False, False, False, False]
    assert dump(er) == ""


@pytest.mark.parametrize("by", ["entity", "prefix"])
def test_batches_grow_with_the_entities_that_they_recompute(er, monkeypatch, queries, by):
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 2)
    hub, *_ = ingest(er, *(document(f"d/{n}", firm("Brelix", keys={"url": "b.example"})) for n in range(200)))
    queries.clear()
    assert er.forget(**{by: hub if by == "entity" else "d/"}).mentions == 200
    assert queries.count("tenants/lock") < 25
    assert_sound(er)


def test_what_is_left_of_a_large_tenant_is_sound_between_any_two_batches(er, monkeypatch):
    names = ["Quorvane", "Halvix", "Tamberlow", "Oskarn"]
    said = [document(name, firm(name), firm("Brelix"), relations=[(0, "supplies", 1)]) for name in names]
    a, _, c, d = ingest(er, *said)
    er.reject(a, er.merge(c, d).survivor)
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 1)
    step, left = forget._everything, []

    def watched(edit):
        page = auditing.of_entities(edit, entities.page(edit.tx, edit.tx.ids.prefix("e"), 9))
        assert page.faults + integrity.of_tenant(edit.tx) == []
        left.append(page.entities)
        return step(edit)

    monkeypatch.setattr(forget, "_everything", watched)
    done = er.forget(everything=True)
    assert left[:5] == [4, 3, 2, 1, 0]
    assert (done.sources, done.mentions, done.entities, dump(er)) == (4, 8, 4, "")


def test_a_half_forgotten_document_is_not_called_unchanged(er, monkeypatch):
    ingest(er, PUBLIC, SECRET)
    monkeypatch.setattr(forget, "_MENTIONS_AT_ONCE", 1)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(forget.sources, "delete", lambda *_: 1 / 0)
        er.forget(everything=True)
    with pytest.raises(Conflict, match="middle of `forget`"):
        ingest(er, PUBLIC)


def test_a_hub_too_large_for_a_batch_goes_in_several(er, monkeypatch):
    ingest(er, *(document(f"d/{n}", firm("Brelix", keys={"url": "b.example"})) for n in range(7)))
    monkeypatch.setattr(forget, "_NODES_AT_ONCE", 3)
    step, left = forget._everything, []
    monkeypatch.setattr(forget, "_everything", lambda edit: (left.append(er.stats().mentions), step(edit))[1])
    done = er.forget(everything=True)
    assert (left[:3], done.mentions, done.entities, dump(er)) == ([7, 4, 1], 7, 1, "")
