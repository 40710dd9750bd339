import pytest

from neo4j_er import Config, ConfigError, Conflict, Resolver
from neo4j_er.operations import rebuild, rederiving
from tests.building import NO_VECTORS, WordEmbedder, document, firm, person
from tests.inspecting import assert_sound, assignments, dump, edges, ingest, node, on, picture

DOCUMENTS = [
    document(
        f"d{number}",
        person(name, description=f"{name} repairs pumps"),
        firm("Brelix"),
        {"name": "Chapter 7"},
        relations=[(0, "works at", 1), (1, "supplies", 0), (0, "wrote", 2)],
    )
    for number, name in enumerate(["Odile Farrant", "Tomas Iversen", "Mina Okafor", "Ravi Castellan"])
]


@pytest.fixture
def client(driver, tenant, monkeypatch):
    monkeypatch.setattr(rederiving, "_PAGE", 3)

    def make(size=None, **sections):
        config = Config(embedder={"backend": "none"}, **sections)
        return Resolver(driver, tenant, config, embedder=size and WordEmbedder(size))

    return make


def sizes(er):
    """Of the indexed vectors of entities, and of the vectors of mentions."""
    rows = er.cypher(
        """MATCH (e:Entity {er_tenant: $tenant})-[:EXTRACTED_FROM]->(m)
        RETURN [k IN keys(e) WHERE k STARTS WITH 'er_vector_' | e[k]] AS indexed, m.er_vector AS own"""
    )
    return {tuple(map(len, row["indexed"])) for row in rows}, {len(row["own"]) for row in rows if row["own"]}


def test_a_config_that_would_shape_data_otherwise_is_refused(client, driver, tenant):
    ingest(client(16, junk={"names": ["Brelix"]}), *DOCUMENTS)
    before = dump(client())
    for er, words in (
        (client(16), "junk.*rebuild"),
        (client(32, junk={"names": ["Brelix"]}), "embedder.*rebuild"),
    ):
        with pytest.raises(ConfigError, match=words):
            er.resolve("Quorvane")
    assert dump(client()) == before
    assert Resolver(driver, tenant).config.junk.names == Config(junk={"names": ["Brelix"]}).junk.names


def test_to_another_size_to_no_embedder_and_back(client):
    old = client(16)
    a, b, c, _ = ingest(old, *DOCUMENTS)
    on(old, b, "SET e:Vip, e.tier = 1")
    event, _, _ = old.merge(a, b), old.reject(a, c), old.rename(c, "Dr Okafor")
    before = picture(old)
    for size, expected in ((32, ({(32,)}, {32})), (None, ({()}, set())), (8, ({(8,)}, {8}))):
        er = client(size)
        assert er.rebuild().entities == 4
        assert (picture(er), sizes(er)) == (before, expected)
        assert_sound(er)
    with pytest.raises(ConfigError):
        old.resolve("Quorvane")
    er.split(event.id)
    assert sizes(er) == ({(8,)}, {8})
    assert er.find("Tomas Iversen", "Person", description="repairs pumps")[0].entity.id == b
    assert_sound(er)


def test_to_a_config_that_sets_other_things_aside_and_back(client):
    er = client(16)
    ingest(er, *DOCUMENTS)
    before, brelix = assignments(er), er.find("Brelix")[0].entity.id
    on(er, brelix, "SET e.tier = 1")
    er = client(16, junk={"names": ["Brelix"]}, structure={"enabled": False})
    er.rebuild()
    after = assignments(er)
    assert [bool(after.get(("d0", id))) for id in ("m0", "m1", "m2")] == [True, False, True]
    assert after["d3", "m0"] == before["d3", "m0"]
    assert node(er, brelix) == ({"Tombstone"}, {"tier": 1})
    assert len(edges(er)) == 4
    assert_sound(er)
    er = client(16)
    er.rebuild()
    assert (len(edges(er)), er.stats().set_aside, er.ingest(DOCUMENTS).unchanged) == (8, 4, 4)
    assert_sound(er)


def test_to_other_limits_on_schema(client):
    def schema(er):
        labels = {label for found, *_ in picture(er)[0].values() for label in found}
        return len(labels - {"Entity"}), len({type for _, type, _, _ in edges(er)} - {"RELATED_TO"})

    ingest(client(), *DOCUMENTS)
    for limit in (1, 2):
        er = client(predicates={"limit": limit}, projection={"label_limit": limit})
        er.rebuild()
        assert schema(er) == (limit, limit)
        assert_sound(er)


@pytest.mark.parametrize("steps", range(1, 22, 2))
def test_an_interrupted_rebuild_refuses_writers_and_resumes(client, monkeypatch, steps):
    ingest(client(16), *DOCUMENTS)
    before, step, left = picture(client()), rebuild._step, iter(range(steps))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(rebuild, "_step", lambda edit, goal: (next(left), step(edit, goal))[1])
        client(32).rebuild()
    er = client(32)
    with pytest.raises(Conflict, match="middle of `rebuild`"):
        Resolver(er.driver, er.tenant).forget(source="d0")
    with pytest.raises(Conflict, match="middle of `rebuild`"):
        er.check()
    er.rebuild()
    assert (picture(er), sizes(er)) == (before, ({(32,)}, {32}))
    assert_sound(er)


def test_other_bands_are_only_recorded(client, driver, tenant):
    ingest(Resolver(driver, tenant, NO_VECTORS), *DOCUMENTS)
    assert client(matching={"join": 0.9}).rebuild().entities == 0
    assert Resolver(driver, tenant).config.matching.join == 0.9


@pytest.mark.parametrize("size", [16, 32])
def test_readers_find_every_entity_between_any_two_batches(client, monkeypatch, size):
    old, new = client(16), client(size)
    ids = ingest(old, *DOCUMENTS)
    step, steps = rebuild._step, set()

    def watched(edit, goal):
        er = new if edit.state.dimensions == size else old
        assert [er.find(**each["mentions"][0])[0].entity.id for each in DOCUMENTS] == ids
        assert er.explain(ids[0], ids[-1]).evidence
        steps.add(edit.state.job.step)
        return step(edit, goal)

    monkeypatch.setattr(rebuild, "_step", watched)
    new.rebuild()
    assert len(steps) >= 5
    assert_sound(new)


@pytest.mark.parametrize(
    "damage",
    [
        "MATCH (k:ErKey {er_tenant: $tenant}) WITH k LIMIT 9 DELETE k",
        "MATCH (k:ErKey {er_tenant: $tenant}) SET k.er_count = 7",
        "MATCH (e:Entity {er_tenant: $tenant, name: 'Brelix'}) SET e.er_profile = '{'",
        "MATCH (e:Entity {er_tenant: $tenant, name: 'Brelix'}) REMOVE e.er_profile",
        "MATCH (e:Entity {er_tenant: $tenant})-[r:WORKS_AT]->() SET r.support = 7, r.last_seen = 'never'",
    ],
)
def test_damage_to_what_is_derived_is_mended(client, damage):
    er = client(16)
    ingest(er, *DOCUMENTS)
    before = picture(er)
    er.cypher(damage)
    assert not er.check()
    er.rebuild()
    assert picture(er) == before
    assert_sound(er)


def test_only_what_reads_otherwise_is_embedded_again(client, driver, tenant):
    def embedded(**sections):
        embedder = WordEmbedder(16)
        er = Resolver(driver, tenant, Config(embedder={"backend": "none"}, **sections), embedder=embedder)
        er.rebuild()
        assert_sound(er)
        return set(embedder.texts) - {"size"}

    ingest(client(16), *DOCUMENTS, document("alone", firm("Quorvane", description="Makes valves")))
    assert embedded() == set()
    texts = embedded(predicates={"synonyms": {"AIDS": ["supplies"]}})
    assert len(texts) >= 4 and all("aids" in text for text in texts if "pumps" in text)
    assert not any("Quorvane" in text for text in texts)
    assert {"Quorvane", "Mina Okafor"} <= embedded(matching={"embed": "name"})


def test_a_first_embedder_reaches_bare_names_a_page_at_a_time(client, monkeypatch):
    names = ["Brelix", "Quorvane", "Halvix", "Tamberlow", "Oskarn", "Vendrigo", "Pellucor"]
    ingest(client(), *(document(name, firm(name)) for name in names))
    er, step, counts = client(16), rebuild._step, []

    def watched(edit, goal):
        query = "MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_centroid IS NOT NULL RETURN e.er_id"
        counts.append(len(er.cypher(query)))
        return step(edit, goal)

    monkeypatch.setattr(rebuild, "_step", watched)
    er.rebuild()
    assert (sorted(set(counts)), sizes(er)) == ([0, 3, 6, 7], ({(16,)}, {16}))


@pytest.mark.parametrize("steps", [1, 4, 9, 13])
def test_an_interrupted_rebuild_can_be_turned_back(client, monkeypatch, steps):
    er = client(16)
    ingest(er, *DOCUMENTS)
    before, step, left = picture(er), rebuild._step, iter(range(steps))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(rebuild, "_step", lambda edit, goal: (next(left), step(edit, goal))[1])
        client(32, predicates={"synonyms": {"AIDS": ["supplies"]}}).rebuild()
    er.rebuild()
    assert (picture(er), sizes(er)) == (before, ({(16,)}, {16}))
    assert_sound(er)
