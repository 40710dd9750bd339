import asyncio
import json

import pytest

from tests.adoption.graphs import STORY, Host
from tests.integrations.adapters import example, facts

pytest.importorskip("neo4j_graphrag")
from neo4j_graphrag.components.kg_writer import KGWriter, KGWriterModel
from neo4j_graphrag.components.text_splitters.base import TextSplitter
from neo4j_graphrag.components.types import LexicalGraphConfig, Neo4jGraph, TextChunk, TextChunks
from neo4j_graphrag.embeddings import Embedder
from neo4j_graphrag.experimental.pipeline import Pipeline
from neo4j_graphrag.experimental.pipeline.kg_builder import SimpleKGPipeline
from neo4j_graphrag.llm import LLMInterface, LLMResponse

from neo4j_er.integrations.graphrag import ResolvingWriter, ReversibleResolver

pytestmark = pytest.mark.extras

LINES = {
    "Ingrid Halvorsen joined in 2021.": ("Ingrid Halvorsen", "Fjordline Robotics AS", {"since": 2021}),
    "Tomas Okonkwo joined too.": ("Tomas Okonkwo", "Fjordline Robotics AS", {}),
}


class ScriptedLLM(LLMInterface):
    def invoke(self, input, *args, **kwargs):
        person, company, properties = next(found for line, found in LINES.items() if line in input)
        nodes = [
            {"id": "0", "label": "Person", "properties": {"name": person}},
            {"id": "1", "label": "Organization", "properties": {"name": company}},
            {"id": "2", "label": "Event", "properties": {"year": 2021}},
        ]
        link = {"start_node_id": "0", "type": "WORKS_AT", "end_node_id": "1", "properties": properties}
        return LLMResponse(content=json.dumps({"nodes": nodes, "relationships": [link]}))

    async def ainvoke(self, input, *args, **kwargs):
        return self.invoke(input)


class ConstantEmbedder(Embedder):
    def embed_query(self, text):
        return [1.0, 0.0]


class ByLine(TextSplitter):
    async def run(self, text: str) -> TextChunks:
        return TextChunks(chunks=[TextChunk(text=line, index=n) for n, line in enumerate(text.splitlines())])


class Keeper(KGWriter):
    async def run(self, graph: Neo4jGraph, lexical_graph_config: LexicalGraphConfig) -> KGWriterModel:
        self.graph = graph
        return KGWriterModel(status="SUCCESS")


def build(er, writer, **options):
    pipeline = SimpleKGPipeline(
        *(ScriptedLLM("scripted"), er.driver, ConstantEmbedder()),
        **{"schema": "FREE", "from_file": False, "perform_entity_resolution": False, **options},
        text_splitter=ByLine(),
        kg_writer=writer,
    )
    return asyncio.run(pipeline.run_async(text="\n".join(LINES))).result["writer"]["metadata"]


@pytest.mark.parametrize(
    "labels", [None, LexicalGraphConfig(chunk_node_label="Passage", chunk_text_property="body")]
)
def test_each_chunk_is_a_source_and_a_second_run_changes_nothing(er, labels):
    written = build(er, ResolvingWriter(er), lexical_graph_config=labels)
    assert (written["documents"], written["created"], written["skipped"]) == (2, 3, {"nodes": 2})
    assert facts(er) == list(LINES.values())
    assert build(er, ResolvingWriter(er), lexical_graph_config=labels)["unchanged"] == 2


def test_chunks_go_to_the_lexical_writer_with_their_sources(er):
    keeper = Keeper()
    build(er, ResolvingWriter(er, lexical_writer=keeper))
    chunks = [node for node in keeper.graph.nodes if node.label == "Chunk"]
    assert {node.properties["er_source"] for node in chunks} == {
        r["source"] for r in er.export(assignments=True)
    }
    assert all(node.embedding_properties for node in chunks) and len(keeper.graph.nodes) == 3
    assert {link.type for link in keeper.graph.relationships} == {"FROM_DOCUMENT", "NEXT_CHUNK"}


def test_the_resolver_adopts_the_librarys_graph_and_can_be_undone(er, cypher):
    host = Host(cypher, "graphrag").write(STORY)

    def count():
        return cypher(f"MATCH (n:__Entity__:{host.label}) RETURN count(n) AS n")[0]["n"]

    before, resolver, pipeline = count(), ReversibleResolver(er, profile=host.profile), Pipeline()
    pipeline.add_component(resolver, "resolver")
    stats = asyncio.run(pipeline.run({})).result["resolver"]
    assert stats["number_of_created_nodes"] == count() < before == stats["number_of_nodes_to_resolve"]
    er.undo(resolver.last_run.id)
    assert count() == before


def test_the_example_joins_both_spellings(server, capsys):
    example("graphrag")
    out = capsys.readouterr().out
    assert "- Ingrid Halvorsen" in out and "- Tomas Okonkwo" in out
