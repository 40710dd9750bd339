"""Entity resolution for Neo4j that keeps every mention and can undo any merge."""

from importlib import import_module
from typing import TYPE_CHECKING

from neo4j_er.errors import (
    ConfigError,
    Conflict,
    DatabaseError,
    EmbedderError,
    Error,
    ExtractionError,
    IngestError,
    InputError,
    LockTimeout,
    MissingExtra,
    NotFound,
    ServerError,
)

if TYPE_CHECKING:
    from neo4j_er.asynchronous import AsyncResolver
    from neo4j_er.config import Config
    from neo4j_er.documents import Document, Mention, Relation
    from neo4j_er.embedding import Embedder
    from neo4j_er.formats.reader import read_documents
    from neo4j_er.operations.deduplicate import deduplicate
    from neo4j_er.resolver import Resolver
    from neo4j_er.results import Entity

__all__ = [
    "AsyncResolver",
    "Config",
    "ConfigError",
    "Conflict",
    "DatabaseError",
    "Document",
    "Embedder",
    "EmbedderError",
    "Entity",
    "Error",
    "ExtractionError",
    "IngestError",
    "InputError",
    "LockTimeout",
    "Mention",
    "MissingExtra",
    "NotFound",
    "Relation",
    "Resolver",
    "ServerError",
    "deduplicate",
    "read_documents",
]

# Imported on first use, so that `neo4j-er --help` loads neither the driver nor numpy.
_MODULES = {
    "AsyncResolver": "asynchronous",
    "Config": "config",
    "Document": "documents",
    "Embedder": "embedding",
    "Entity": "results",
    "Mention": "documents",
    "Relation": "documents",
    "Resolver": "resolver",
    "deduplicate": "operations.deduplicate",
    "read_documents": "formats.reader",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'neo4j_er' has no attribute {name!r}")
        return getattr(import_module(f"neo4j_er.{_MODULES[name]}"), name)
