"""The places that repeat what a mention said, and so must let go of it when the mention goes."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from neo4j_er.operations import projecting
from neo4j_er.operations.workspace import Edit
from neo4j_er.projection import Summary
from neo4j_er.reading import Reading
from neo4j_er.store import entities, mentions, records
from neo4j_er.store.entities import Update
from neo4j_er.store.families import Relative
from neo4j_er.store.mentions import StoredMention

Members = Mapping[str, Sequence[StoredMention]]  # by entity


def amend_corrections(edit: Edit, family: Mapping[str, Relative], gone: set[str]) -> list[StoredMention]:
    """Gives the users' corrections that will have nothing left to correct.

    One that drops an alias also repeats the entity's name, and gets another if nobody says that any more.
    """
    summaries = {id: Summary.decode(r.node.summary) for id, r in family.items() if r.node.summary}
    corrected = [id for id, summary in summaries.items() if summary.rename or summary.dropped_aliases]
    spent, amended = [], []
    for found in mentions.of_entities(edit.tx, corrected).values():
        staying = [member for member in found if member.id not in gone]
        told = [member.reading for member in staying if not member.reading.is_correction]
        said = _names(told)
        for member in (member for member in staying if member.reading.is_correction):
            reading = member.reading
            if not (told and said.issuperset(alias.casefold() for alias in reading.dropped_aliases)):
                spent.append(member)
            elif not reading.renames and reading.name.casefold() not in said:
                reading.name, reading.canonical_name = told[0].name, None
                fields = {"er_id": member.id, "name": reading.name, "er_vector": None, "er_borrowed": None}
                amended.append(fields | mentions.reading_properties(edit.tx, reading))
    mentions.update(edit.tx, amended)
    return spent


def drop_notes(edit: Edit, family: Collection[str], gone: Iterable[Reading]) -> None:
    """Of the records about these entities, and of any other whose note has one of the mentions' names."""
    names = {_words(name) for name in _names(gone)}
    quoting = [
        record
        for record in records.noted(edit.tx)
        if record.left in family or record.right in family or _quotes(_words(record.note or ""), names)
    ]
    for record in quoting:
        record.note = None
    records.save(edit.tx, quoting)


def return_names(edit: Edit, gone: Iterable[Reading], members: Members) -> set[str]:
    """Mentions whose canonical name only the erased ones gave go back to their own. Gives their ids."""
    unsaid = _names(gone) - _names(member.reading for found in members.values() for member in found)
    borrowers = mentions.borrowers(edit.tx, unsaid)
    rows = []
    for id, _, reading in borrowers:
        reading.canonical_name = None
        rows.append({"er_id": id, "er_borrowed": None} | mentions.reading_properties(edit.tx, reading))
    mentions.update(edit.tx, rows)
    projecting.recompute(edit, {entity for _, entity, _ in borrowers})
    return {id for id, _, _ in borrowers}


def unname_tombstones(edit: Edit, family: Mapping[str, Relative], members: Members) -> None:
    """A tombstone keeps the name that we gave it only while a mention of its entity has that name."""
    said = {root: {None, *(member.reading.name for member in found)} for root, found in members.items()}
    stale = [
        relative.node
        for relative in family.values()
        if relative.parent and relative.node.properties.get("name") not in said[relative.root]
    ]
    entities.update(edit.tx, [Update(node.element, {"name": None}) for node in stale if "name" in node.owned])


def _names(readings: Iterable[Reading]) -> set[str]:
    return {name.casefold() for reading in readings for name in (reading.name, *reading.aliases)}


def _words(text: str) -> str:
    """With a space at each end, so that one text is in another only as whole words."""
    return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))


def _quotes(note: str, names: Iterable[str]) -> bool:
    return any(name in note for name in names)
