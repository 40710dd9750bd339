import pytest

from neo4j_er import IngestError
from neo4j_er.integrations.langchain import add_graph_documents
from tests.integrations.adapters import example, facts

pytest.importorskip("langchain_neo4j")
from langchain_core.documents import Document
from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship

pytestmark = pytest.mark.extras


def extracted(person, company, text=None, **properties):
    ends = {"source": Node(id=person, type="Person"), "target": Node(id=company, type="Organization")}
    return GraphDocument(
        nodes=[Node(id=person, type="Person", properties={"description": "An engineer", "office": "Oslo"})],
        relationships=[Relationship(**ends, type="WORKS_AT", properties=properties)],
        source=text and Document(text, metadata={"source": "notes.txt", "id": "the whole file"}),
    )


def test_each_chunk_is_a_source_and_a_second_run_changes_nothing(er):
    chunks = [
        extracted(
            "Ingrid Halvorsen", "Fjordline Robotics AS", "It rained. Ingrid Halvorsen joined.", since=2021
        ),
        extracted("Tomas Okonkwo", "Fjordline Robotics", "Tomas Okonkwo joined too."),
        extracted("Wei Lindqvist", "Fjordline Robotics AS"),
    ]
    report = add_graph_documents(er, chunks)
    assert (report.documents, report.created) == (3, 4)
    assert facts(er)[0] == ("Ingrid Halvorsen", "Fjordline Robotics AS", {"since": 2021})
    ingrid = er.show(er.find("Ingrid Halvorsen", "Person")[0].entity.id)
    assert (ingrid.description, ingrid.properties) == ("An engineer", {"office": "Oslo"})
    assert ingrid.mentions[0].context == "Ingrid Halvorsen joined."
    assert add_graph_documents(er, chunks[::-1]).unchanged == 3


def test_a_new_extraction_of_a_chunk_needs_replace(er):
    add_graph_documents(er, [extracted("Ingrid Halvorsen", "Quayside Mills", "A text.")])
    again = [extracted("Ingrid Halvorsen", "Fjordline Robotics", "A text.")]
    with pytest.raises(IngestError, match="replace"):
        add_graph_documents(er, again)
    add_graph_documents(er, again, replace=True)
    assert facts(er) == [("Ingrid Halvorsen", "Fjordline Robotics", {})]


def test_a_name_property_wins_over_the_id(er):
    found = extracted(7, "Quayside Mills")
    found.nodes[0].properties["name"] = "Ingrid Halvorsen"
    assert add_graph_documents(er, [found]).mentions == 2
    assert facts(er) == [("Ingrid Halvorsen", "Quayside Mills", {})]


def test_the_example_joins_both_spellings(server, capsys):
    example("langchain")
    out = capsys.readouterr().out
    assert "- Ingrid Halvorsen" in out and "- Tomas Okonkwo" in out
