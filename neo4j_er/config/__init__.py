"""The domain: one `Config`, loadable from TOML."""

from neo4j_er.config.config import Config

__all__ = ["Config"]
