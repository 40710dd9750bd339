"""A real Neo4j on this machine that needs neither Docker nor a system Java."""

from neo4j_er.local.jars import LATEST, LTS
from neo4j_er.local.server import Address, LocalServer, Status

__all__ = ["LATEST", "LTS", "Address", "LocalServer", "Status"]
