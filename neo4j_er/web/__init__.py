"""The review page. It needs the `web` extra."""

from neo4j_er.errors import needs_extra

with needs_extra("The review page", "web"):
    from neo4j_er.web.server import ReviewServer

__all__ = ["ReviewServer"]
