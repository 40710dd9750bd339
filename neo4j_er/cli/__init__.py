"""The `neo4j-er` command. Its modules import nothing heavy until a command runs."""

from neo4j_er.cli.app import main

__all__ = ["main"]
