"""LlamaIndex's PropertyGraphIndex, resolved as it is built. Needs the `llamaindex` extra."""

from llama_index.core import Document, PropertyGraphIndex
from llama_index.core.graph_stores import SimplePropertyGraphStore
from llama_index.core.indices.property_graph import SimpleLLMPathExtractor
from llama_index.core.llms import CompletionResponse, MockLLM

from neo4j_er import Resolver
from neo4j_er.integrations.llamaindex import ResolvingTransform

TEXTS = {
    "Ingrid Halvorsen works at Fjordline Robotics.": "(Ingrid Halvorsen, works at, Fjordline Robotics)",
    "Tomas Okonkwo founded Fjordline Robotics Inc.": "(Tomas Okonkwo, founded, Fjordline Robotics Inc)",
}


# A scripted model keeps the example offline. Put your own in its place.
class ScriptedLLM(MockLLM):
    def complete(self, prompt, *args, **kwargs):
        return CompletionResponse(text=next(found for text, found in TEXTS.items() if text in prompt))


llm, store = ScriptedLLM(), SimplePropertyGraphStore()
with Resolver.connect("example-llamaindex") as er:
    PropertyGraphIndex.from_documents(
        [Document(text=text) for text in TEXTS],
        kg_extractors=[SimpleLLMPathExtractor(llm), ResolvingTransform(er, store)],
        property_graph_store=store,
        llm=llm,
        embed_kg_nodes=False,
    )
    print(er.show(er.find("Fjordline Robotics")[0].entity.id))
    print("LlamaIndex's nodes:", sorted(node.name for node in store.get() if "er_entity" in node.properties))
