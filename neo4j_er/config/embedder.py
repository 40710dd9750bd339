"""Which model turns passages into vectors."""

from typing import Literal

from neo4j_er.config.section import Section


class EmbedderSection(Section):
    backend: Literal["fastembed", "sentence-transformers", "none"]
    model: str
