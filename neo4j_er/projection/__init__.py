"""What an entity or a derived edge says, as a pure function of its mentions or assertions."""

from neo4j_er.projection.edges import EdgeSummary, edges_of
from neo4j_er.projection.entity import CORE_FIELDS, Projected, other_values, project, public_fields
from neo4j_er.projection.summary import Summary

__all__ = [
    "CORE_FIELDS",
    "EdgeSummary",
    "Projected",
    "Summary",
    "edges_of",
    "other_values",
    "project",
    "public_fields",
]
