"""neo4j-graphrag's SimpleKGPipeline, resolved as it writes. Needs the `graphrag` extra."""

import asyncio
import json

from neo4j_graphrag.embeddings import Embedder
from neo4j_graphrag.experimental.pipeline.kg_builder import SimpleKGPipeline
from neo4j_graphrag.llm import LLMInterface, LLMResponse

from neo4j_er import Resolver
from neo4j_er.integrations.graphrag import ResolvingWriter, ReversibleResolver

TEXTS = {
    "Ingrid Halvorsen works at Fjordline Robotics.": ("Ingrid Halvorsen", "WORKS_AT", "Fjordline Robotics"),
    "Tomas Okonkwo founded Fjordline Robotics AS.": ("Tomas Okonkwo", "FOUNDED", "Fjordline Robotics AS"),
}


# A scripted model and embedder keep the example offline. Put your own in their place.
class ScriptedLLM(LLMInterface):
    def invoke(self, input, *args, **kwargs):
        person, relation, company = next(found for text, found in TEXTS.items() if text in input)
        nodes = [
            {"id": "0", "label": "Person", "properties": {"name": person}},
            {"id": "1", "label": "Organization", "properties": {"name": company}},
        ]
        relationships = [{"start_node_id": "0", "type": relation, "end_node_id": "1"}]
        return LLMResponse(content=json.dumps({"nodes": nodes, "relationships": relationships}))

    async def ainvoke(self, input, *args, **kwargs):
        return self.invoke(input)


class ConstantEmbedder(Embedder):
    def embed_query(self, text):
        return [1.0, 0.0]


async def build(er):
    pipeline = SimpleKGPipeline(
        llm=ScriptedLLM("scripted"),
        driver=er.driver,
        embedder=ConstantEmbedder(),
        schema="FREE",
        from_file=False,
        kg_writer=ResolvingWriter(er),
        perform_entity_resolution=False,  # The library's own resolver merges for good.
    )
    for text in TEXTS:
        await pipeline.run_async(text=text)
    await ReversibleResolver(er, "dream").run()


with Resolver.connect("example-graphrag") as er:
    asyncio.run(build(er))
    print(er.show(er.find("Fjordline Robotics", "Organization")[0].entity.id))
