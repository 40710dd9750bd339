"""Text to vectors. Importing this loads no model and no machine-learning library."""

from neo4j_er.embedding.backends import DEFAULT_MODEL, load_embedder
from neo4j_er.embedding.encoder import Embedder, Encoder

__all__ = ["DEFAULT_MODEL", "Embedder", "Encoder", "load_embedder"]
