import pytest

from tests.integrations.adapters import example, facts

pytest.importorskip("llama_index.core")
from llama_index.core import Document, PropertyGraphIndex
from llama_index.core.graph_stores import SimplePropertyGraphStore
from llama_index.core.graph_stores.types import KG_NODES_KEY, KG_RELATIONS_KEY, EntityNode, Relation
from llama_index.core.indices.property_graph import ImplicitPathExtractor
from llama_index.core.llms import MockLLM
from llama_index.core.schema import TransformComponent

from neo4j_er.integrations.llamaindex import ResolvingTransform

pytestmark = pytest.mark.extras

TEXTS = {
    "one": ("Ingrid Halvorsen", "1981-04-23", "Fjordline Robotics"),
    "two": ("Tomas Okonkwo", "1975-12-30", "Fjordline Robotics AS"),
    "namesake": ("Ingrid Halvorsen", "1952-11-07", "Quayside Mills"),
}


class Scripted(TransformComponent):
    def __call__(self, nodes, **kwargs):
        for chunk in nodes:
            name, born, company = TEXTS[chunk.text]
            copied = dict(chunk.metadata)
            person = EntityNode(name=name, label="Person", properties=copied | {"birth_date": born})
            employer = EntityNode(name=company, label="Organization", properties=copied)
            job = Relation(
                label="WORKS_AT", source_id=person.id, target_id=employer.id, properties={"since": 2021}
            )
            chunk.metadata |= {KG_NODES_KEY: [person, employer], KG_RELATIONS_KEY: [job]}
        return nodes


@pytest.fixture
def store():
    return SimplePropertyGraphStore()


@pytest.fixture(params=[True, False], ids=["async", "sync"])
def insert(er, store, request):
    def insert(*texts):
        PropertyGraphIndex.from_documents(
            [Document(text=text, metadata={"file_path": "notes.txt"}) for text in texts],
            kg_extractors=[Scripted(), ImplicitPathExtractor(), ResolvingTransform(er, store)],
            property_graph_store=store,
            llm=MockLLM(),
            embed_kg_nodes=False,
            use_async=request.param,
        )

    return insert


def jobs(store):
    return {(r.source_id, r.target_id) for r in store.graph.relations.values() if r.label == "WORKS_AT"}


def test_the_store_gets_one_node_an_entity_even_when_its_name_improves(er, store, insert):
    for texts in (["one"], ["two"], ["two", "one"]):
        insert(*texts)
        assert {company for _, company in jobs(store)} == {"Fjordline Robotics"}
    assert [(person, properties) for person, _, properties in facts(er)] == [
        ("Ingrid Halvorsen", {"since": 2021}),
        ("Tomas Okonkwo", {"since": 2021}),
    ]
    company = er.show(store.get(ids=["Fjordline Robotics"])[0].properties["er_entity"])
    assert (company.mention_count, company.properties, er.stats().sources) == (2, {}, 2)


@pytest.mark.parametrize("calls", [[("one", "namesake")], [("one",), ("namesake",), ("namesake", "one")]])
def test_namesakes_stay_two_nodes(store, insert, calls):
    for texts in calls:
        insert(*texts)
    assert len({person for person, _ in jobs(store)}) == len(jobs(store)) == 2


def test_the_example_joins_both_spellings(server, capsys):
    example("llamaindex")
    out = capsys.readouterr().out
    assert out.splitlines()[-1].lower().count("fjordline") == 1 and "- Tomas" in out
