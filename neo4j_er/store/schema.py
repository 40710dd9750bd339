"""Constraints and indexes, created on first use."""

from contextlib import suppress

import neo4j
from neo4j.exceptions import ClientError

from neo4j_er.store.statements import query_text

# Clients that create the schema at the same moment get these despite IF NOT EXISTS.
_MADE_MEANWHILE = ("EquivalentSchemaRuleAlreadyExists", "WithNameAlreadyExists", "ConstraintAlreadyExists")


def create(session: neo4j.Session) -> set[str]:
    """Creates what is missing, and gives the names of all indexes."""
    names = {row["name"] for row in session.run(query_text("schema/indexes"))}
    for statement in query_text("schema/create").split(";")[:-1]:
        name = next(word for word in statement.split() if word.startswith("er_"))
        if name not in names:
            _create(session, statement, name)
            names.add(name)
    return names


def create_vector_index(session: neo4j.Session, name: str, dimensions: int) -> None:
    # An indexed property cannot be a parameter. The name is ours: a prefix and hexadecimal digits.
    statement = query_text("schema/create_vector_index").replace("er_vector_name", name)
    _create(session, statement, name, dimensions=dimensions)


def compares_bytes(session: neo4j.Session) -> bool:
    """Whether byte arrays work as vectors, which the manual does not promise."""
    with suppress(ClientError):
        return bool(session.run(query_text("schema/compares_bytes"), a=b"\x01\xff", b=b"\xff\x01").value()[0])
    return False


def _create(session: neo4j.Session, statement: str, name: str, **parameters: int) -> None:
    try:
        session.run(statement, dict(parameters)).consume()
    except ClientError as error:
        if not (error.code or "").endswith(_MADE_MEANWHILE):
            raise
    session.run(query_text("schema/await_index"), name=name).consume()
