"""What a string may be called: normal forms, blocking keys and the comparison of two names.

Naming proposes and describes. It never decides that two things are one.
"""

from neo4j_er.naming.comparison import compare_names
from neo4j_er.naming.frequency import token_rarity
from neo4j_er.naming.model import Kind, Name, NameMatch, Relation
from neo4j_er.naming.parsing import parse_name
from neo4j_er.naming.titles import is_descriptor, is_title

__all__ = [
    "Kind",
    "Name",
    "NameMatch",
    "Relation",
    "compare_names",
    "is_descriptor",
    "is_title",
    "parse_name",
    "token_rarity",
]
