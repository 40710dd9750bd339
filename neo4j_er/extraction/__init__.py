"""From raw text to documents that `ingest` takes. Each tier imports its library only when it is made."""

from neo4j_er.extraction.cascade import Cascade
from neo4j_er.extraction.chunking import extract
from neo4j_er.extraction.gliner_tier import GlinerExtractor
from neo4j_er.extraction.llm_tier import LLMExtractor
from neo4j_er.extraction.protocol import Extraction, Extractor, Wanted
from neo4j_er.extraction.spacy_tier import SpacyExtractor

__all__ = [
    "Cascade",
    "Extraction",
    "Extractor",
    "GlinerExtractor",
    "LLMExtractor",
    "SpacyExtractor",
    "Wanted",
    "extract",
]
