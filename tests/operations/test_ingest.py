from datetime import UTC, datetime

import pytest

from neo4j_er import Config, Document, IngestError, InputError, Resolver
from neo4j_er.operations import batching
from tests.building import NO_VECTORS, document, firm, person

MAIL = {
    "source": "mail/1",
    "observed_at": "2026-03-02T09:00:00Z",
    "url": "https://mail.example/1",
    "mentions": [
        {
            "id": "who",
            "name": "Ines Valcourt",
            "type": "Person",
            "description": "Platform engineer",
            "context": "Ines Valcourt owns the migration.",
            "aliases": ["Nessa"],
            "keys": {"email": ["ines@quorra.example"]},
            "properties": {"office": "Lisbon"},
            "confidence": 0.9,
        },
        {"id": "where", "name": "Quorra Corp", "type": "Organization"},
    ],
    "relations": [
        {
            "subject": "who",
            "predicate": "works at",
            "object": "where",
            "confidence": 0.8,
            "properties": {"since": 2021},
        }
    ],
}
JOB = [(0, "works at", 1)]


@pytest.fixture
def er(driver, tenant):
    return Resolver(driver, tenant, NO_VECTORS)


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SIZE", 3)


def graph(cypher):
    return cypher(
        """MATCH (n {er_tenant: $tenant}) WHERE NOT n:ErKey
           RETURN labels(n) AS labels, properties(n) AS node, [(n)-[r]->() | properties(r)] AS edges
           ORDER BY n.er_id"""
    )


def test_a_document_becomes_the_contracts_graph(er, cypher, tenant):
    report = er.ingest([MAIL])
    (row,) = cypher(
        """MATCH (e:Entity:Person {er_tenant: $tenant})-[:EXTRACTED_FROM]->(m:Mention),
                 (m)-[a:ASSERTS]->(:Mention)<-[:EXTRACTED_FROM]-(firm:Organization),
                 (m)-[:MENTIONED_IN]->(s:Source), (e)-[w:WORKS_AT]->(firm)
           RETURN e, m, s, a.predicate AS said, properties(w) AS w"""
    )
    at = datetime(2026, 3, 2, 9, tzinfo=UTC)
    expected = {
        "e": {
            "er_id": report.entities["mail/1", "who"],
            "name": "Ines Valcourt",
            "canonical_name": "Ines Valcourt",
            "type": "Person",
            "aliases": ["Nessa"],
            "description": "Platform engineer",
            "confidence": 0.9,
            "email": ["ines@quorra.example"],
            "office": "Lisbon",
        },
        "m": {
            "source": "mail/1",
            "mention": "who",
            "name": "Ines Valcourt",
            "observed_at": at,
            "er_tenant": tenant,
        },
        "s": {"source": "mail/1", "url": "https://mail.example/1", "observed_at": at, "er_tenant": tenant},
        "w": {
            "support": 1,
            "confidence": 0.8,
            "weight": 0.8,
            "first_seen": at,
            "last_seen": at,
            "since": 2021,
        },
    }
    assert {part: {name: row[part][name] for name in fields} for part, fields in expected.items()} == expected
    assert row["said"] == "works at"
    assert (report.documents, report.mentions, report.created, report.joined) == (1, 2, 2, 0)
    assert cypher("MATCH (n {er_tenant: $tenant}) WHERE n.er_id IS NULL RETURN n") == []


@pytest.mark.parametrize("calls", [1, 2])
def test_equal_triples_give_one_edge(er, cypher, calls):
    later = {**MAIL, "source": "mail/2", "observed_at": "2026-04-01T00:00:00Z"}
    later["relations"] = [
        {**MAIL["relations"][0], "predicate": "worked at", "confidence": 0.5, "properties": {"since": 2022}}
    ]
    for documents in [[later, MAIL]] if calls == 1 else [[later], [MAIL]]:
        er.ingest(documents)
    (edge,) = cypher("MATCH (:Entity {er_tenant: $tenant})-[w]->(:Entity) RETURN properties(w) AS w")
    found = edge["w"]
    assert (found["support"], found["confidence"], found["since"]) == (2, 0.8, 2022)
    assert (found["first_seen"].month, found["last_seen"].month) == (3, 4)
    assert er.check()


def test_the_three_bands(er, cypher):
    names = ["Tobias Wrenfield", "Dr. Tobias Wrenfield", "T. Wrenfield", "Marta Quist"]
    report = er.ingest(document(f"d{n}", person(name)) for n, name in enumerate(names))
    ids = list(report.entities.values())
    assert ids[0] == ids[1] and len(set(ids)) == 3
    queue = cypher(
        """MATCH (a:Entity {er_tenant: $tenant})-[s:SAME_AS {status: 'pending'}]->(b:Entity)
           RETURN a.er_id AS a, b.er_id AS b, s.confidence AS confidence, s.reason AS reason"""
    )
    assert [(row["a"], row["b"]) for row in queue] == [(ids[2], ids[0])]
    assert 0 < queue[0]["confidence"] < 1 and queue[0]["reason"]
    assert (report.created, report.joined, report.queued) == (3, 1, 1)


def test_equal_content_changes_nothing(er, cypher):
    first = er.ingest([MAIL])
    before = graph(cypher)
    again = er.ingest([{**MAIL, "mentions": MAIL["mentions"][::-1]}, MAIL], replace=True)
    assert (again.unchanged, again.documents, again.entities) == (2, 0, first.entities)
    assert graph(cypher) == before


def test_other_content_is_refused_and_costs_no_other_document(er):
    er.ingest([MAIL])
    with pytest.raises(IngestError, match=r"mail/1.*replace") as refusal:
        er.ingest([document("mail/1", person("Marta Quist")), document("mail/2", firm("Halvix"))])
    assert list(refusal.value.report.entities) == [("mail/2", "m0")]
    assert [found.entity.name for found in er.find("Ines Valcourt")] == ["Ines Valcourt"]


def test_replacing_keeps_the_entity_of_an_equal_name_and_drops_the_rest(er, cypher):
    before = er.ingest([MAIL]).entities
    report = er.ingest([document("mail/1", firm("Halvix"), person("Ines Valcourt"))], replace=True)
    assert (report.replaced, report.entities["mail/1", "m1"]) == (1, before["mail/1", "who"])
    kept = er.show(before["mail/1", "who"])
    assert (kept.properties, kept.keys, kept.description, kept.facts) == ({}, {}, None, [])
    with pytest.raises(LookupError, match="withdrawn"):
        er.show(before["mail/1", "where"])
    assert not any(word in str(graph(cypher)) for word in ("Lisbon", "Quorra", "migration", "mail.example"))
    assert er.check()


@pytest.mark.usefixtures("small_batches")
def test_the_last_version_of_a_source_in_one_stream_wins(er):
    first, second = document("d", firm("Halvix")), document("d", firm("Quorra"))
    er.ingest([first])
    er.ingest([second, first], replace=True)
    assert [row["name"] for row in er.export()] == ["Halvix"]


def test_a_source_twice_with_other_content_in_one_call_is_refused(er):
    with pytest.raises(IngestError) as refusal:
        er.ingest([document("d", firm("Halvix")), document("d", firm("Quorra"))])
    assert (refusal.value.report.documents, refusal.value.report.refused) == (1, 1)


@pytest.mark.usefixtures("small_batches")
def test_batches_see_each_other_and_progress_follows_them(er):
    seen = []
    documents = (
        document(f"d{n}", person("Tobias Wrenfield"), firm("Halvix"), relations=JOB) for n in range(9)
    )
    report = er.ingest(documents, progress=lambda so_far: seen.append(so_far.documents))
    assert (report.created, report.joined) == (2, 16)
    assert seen == [2, 4, 6, 8, 9]
    assert er.show(report.entities["d0", "m0"]).facts[0].support == 9


@pytest.mark.usefixtures("small_batches")
def test_what_a_failing_iterable_gave_first_is_stored(er):
    def documents():
        yield from (document(f"d{n}", firm(f"Halvix {n}")) for n in range(4))
        raise OSError("the disk is gone")

    with pytest.raises(OSError, match="disk"):
        er.ingest(documents())
    assert er.stats().sources == 4


def test_models_and_a_lone_document_are_taken(er):
    assert er.ingest([Document(**MAIL)]).documents == 1
    assert er.ingest(document("d", firm("Halvix"))).documents == 1
    assert er.ingest([]).documents == 0
    with pytest.raises(InputError, match="iterable"):
        er.ingest("documents.jsonl")


def test_a_model_changed_after_it_was_made_is_checked_again(er):
    model = Document(**MAIL)
    model.mentions.pop()
    with pytest.raises(IngestError, match=r"relations\[0\].object"):
        er.ingest([model])


def test_mentions_without_ids_fold_by_name_and_type(er):
    mentions = [
        firm("Halvix", aliases=["HVX"]),
        firm("Halvix", properties={"city": "Oslo"}),
        person("Halvix"),
    ]
    report = er.ingest([{"source": "d", "mentions": mentions}])
    assert list(report.entities) == [("d", "Halvix"), ("d", "Halvix (Person)")]
    entity = er.show(report.entities["d", "Halvix"])
    assert (entity.aliases, entity.properties) == (["HVX"], {"city": "Oslo"})


def test_what_cleaning_sets_aside_is_kept_and_counted(er, cypher):
    report = er.ingest(
        [document("d", {"name": "she", "properties": {"a": 1}}, firm("Halvix"), relations=JOB)]
    )
    assert (report.entities["d", "m0"], report.set_aside, report.relations_set_aside) == (None, 1, 1)
    (row,) = cypher(
        """MATCH (:Source {er_tenant: $tenant})<-[:MENTIONED_IN]-(m:SetAside)-[:ASSERTS]->(:Mention)
           RETURN m.name AS name, m.properties AS properties, m.reason AS reason"""
    )
    assert row == {"name": "she", "properties": '{"a":1}', "reason": next(iter(report.set_aside_reasons))}
    assert er.check()


def test_users_labels_and_properties_win_a_clash(er, cypher):
    first = document("d1", person("Tobias Wrenfield", properties={"office": "Oslo", "floor": 1}))
    er.ingest([first])
    cypher("MATCH (e:Entity {er_tenant: $tenant}) SET e:Vip, e.desk = 'mine', e.office = 'mine'")
    er.ingest(
        [
            document(
                "d2",
                person("Tobias Wrenfield", properties={"office": "Oslo", "desk": "B", "floor": 1, "age": 3}),
            )
        ]
    )
    query = """MATCH (e:Entity:Vip:Person {er_tenant: $tenant})
               RETURN e.office AS office, e.desk AS desk, e.age AS age"""
    assert cypher(query) == [{"office": "mine", "desk": "mine", "age": 3}]
    er.forget(source="d2")
    assert cypher(query) == [{"office": "mine", "desk": "mine", "age": None}]
    assert er.check()


def test_another_tools_nodes_are_left_alone(er, cypher, tenant):
    cypher("CREATE (:Entity:Person {name: 'Ines Valcourt', id: $tenant})-[:SAME_AS]->(:Entity {id: $tenant})")
    query = "MATCH (e:Entity {id: $tenant}) RETURN e, COUNT { (e)--() } AS edges ORDER BY e.name"
    before = cypher(query)
    er.ingest([MAIL])
    er.dream()
    er.forget(everything=True)
    assert cypher(query) == before


def test_past_the_limits_types_and_predicates_are_data_and_not_schema(driver, tenant, cypher):
    config = Config(embedder={"backend": "none"}, predicates={"limit": 1}, projection={"label_limit": 1})
    er = Resolver(driver, tenant, config)
    er.ingest([document("d1", firm("Halvix"), firm("Quorra"), relations=[(0, "supplies", 1)])])
    er.ingest([document("d2", person("Marta Quist"), firm("Quorra"), relations=[(0, "audits", 1)])])
    rows = cypher(
        """MATCH (a:Entity {er_tenant: $tenant})-[r]->(:Entity)
           RETURN size(labels(a)) AS labels, type(r) = 'RELATED_TO' AS plain, r.predicate AS said
           ORDER BY a.name"""
    )
    audits = config.predicates.fold("audits").edges[0][0]
    assert rows == [{"labels": 2, "plain": False, "said": None}, {"labels": 1, "plain": True, "said": audits}]
    assert er.check()


def test_a_resolver_sees_what_another_wrote_since_its_last_write(er, driver, tenant):
    er.ingest([document("d1", firm("Halvix"))])
    theirs = Resolver(driver, tenant).ingest([document("d2", firm("Quorra"))]).entities["d2", "m0"]
    assert er.ingest([document("d3", firm("Quorra Ltd"))]).entities["d3", "m0"] == theirs


def test_an_entity_deleted_by_hand_loses_no_later_mention(er, cypher):
    er.ingest([document("d1", firm("Halvix"))])
    cypher("MATCH (e:Entity {er_tenant: $tenant}) DETACH DELETE e")
    entity = er.ingest([document("d2", firm("Halvix"))]).entities["d2", "m0"]
    assert [mention.source for mention in er.show(entity).mentions] == ["d2"]
