"""LangChain's GraphDocuments, resolved as they are written. Needs the `langchain` extra."""

import json

from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel
from langchain_neo4j.graph_transformers.llm import LLMGraphTransformer

from neo4j_er import Resolver
from neo4j_er.integrations.langchain import add_graph_documents

CHUNKS = {
    "Ingrid Halvorsen works at Fjordline Robotics.": ("Ingrid Halvorsen", "WORKS_AT", "Fjordline Robotics"),
    "Tomas Okonkwo founded Fjordline Robotics AS.": ("Tomas Okonkwo", "FOUNDED", "Fjordline Robotics AS"),
}
# A scripted model keeps the example offline. Put your own in its place.
llm = FakeListChatModel(
    responses=[
        json.dumps(
            [{"head": h, "head_type": "Person", "relation": r, "tail": t, "tail_type": "Organization"}]
        )
        for h, r, t in CHUNKS.values()
    ]
)
chunks = [Document(text, metadata={"source": "notes.txt"}) for text in CHUNKS]
graph_documents = LLMGraphTransformer(llm, ignore_tool_usage=True).convert_to_graph_documents(chunks)

with Resolver.connect("example-langchain") as er:
    add_graph_documents(er, graph_documents)
    print(er.show(er.find("Fjordline Robotics", "Organization")[0].entity.id))
