"""Writes what entities say onto their nodes, around what users put there."""

from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from neo4j_er.embedding.vectors import pack, unpack
from neo4j_er.identity.profile import Profile
from neo4j_er.operations import deriving
from neo4j_er.operations.workspace import Edit, StalePool, View
from neo4j_er.projection import CORE_FIELDS, Projected, Summary, project
from neo4j_er.store import entities, mentions
from neo4j_er.store.entities import Node, Update
from neo4j_er.store.mentions import StoredMention


def profile_of(view: View, members: Sequence[StoredMention]) -> Profile:
    matcher = view.engine.matcher
    profiles = (matcher.profile(m.reading, unpack(m.vector) if m.vector else None) for m in members)
    whole = next(profiles)
    for profile in profiles:
        whole.absorb(profile)
    return whole


def summary_of(members: Sequence[StoredMention]) -> Summary:
    return Summary.of_all(member.reading for member in members)


def fields_of(projected: Projected) -> dict[str, Any]:
    return {name: value for name, value in projected.core().items() if value is not None} | projected.extras()


def users_properties(view: View, node: Node) -> dict[str, Any]:
    """Those that we did not write, and those of ours, core fields aside, that the user has overwritten."""
    owned = set(node.owned)
    # On a host's node even those are the host's to overwrite. Under `rebuild` they differ for another reason.
    is_hosts = node.origin and owned and not view.state.job
    if node.summary and (is_hosts or not owned.issubset(CORE_FIELDS)):
        projected = project(Summary.decode(node.summary), view.engine.config)
        written = fields_of(projected) if is_hosts else projected.extras()
        owned -= {name for name, value in written.items() if node.properties.get(name, value) != value}
    return {name: value for name, value in node.properties.items() if name not in owned}


def create(edit: Edit, summaries: Mapping[str, Summary]) -> None:
    rows = []
    for entity, summary in summaries.items():
        projected = project(summary, edit.engine.config)
        fields, label = fields_of(projected), edit.label(projected.label)
        ours = {"er_id": entity, "er_tenant": edit.tx.tenant, "er_owned": list(fields), "er_label": label}
        rows.append((fields | ours | _bookkeeping(edit, entity, summary, None), [label] if label else []))
    entities.create(edit.tx, rows)


def extend(edit: Edit, additions: Mapping[str, Summary]) -> None:
    """Folds new mentions into stored entities, at a cost that does not grow with them."""
    updates = []
    for node in _nodes(edit, additions):
        summary = Summary.decode(node.summary or "")
        before = summary.count
        summary.absorb(additions[node.id])
        updates.append(update := _update(edit, node, summary, node.vectors))
        if not _is_news(update, before, summary.count):
            del update.properties["er_marked"]
    entities.update(edit.tx, updates)


def _is_news(update: Update, before: int, after: int) -> bool:
    """A large entity is dear to revisit, so more of the same marks it only eight times in each doubling."""
    step = 1 << max(0, before.bit_length() - 4)
    said = {name for name in update.properties if not name.startswith("er_")} - {"description", "confidence"}
    return bool(said) or before // step != after // step


def recompute(edit: Edit, ids: Collection[str], *, afresh: bool = False) -> dict[str, list[StoredMention]]:
    """Makes entities and their edges what their mentions say, and gives those. Empty ones are left alone.

    `afresh` rewrites every edge, and takes an entity that is not loaded to be in no block.
    """
    members = mentions.of_entities(edit.tx, ids)
    summaries = {entity: summary_of(found) for entity, found in members.items() if found}
    if not afresh:
        edit.load(members)
    for entity in summaries:
        file = edit.pool.replace if entity in edit.pool.profiles else edit.pool.create
        file(entity, profile_of(edit, members[entity]))
    entities.update(
        edit.tx, [_update(edit, node, summaries[node.id], None) for node in _nodes(edit, summaries)]
    )
    deriving.recompute(edit, members, afresh)
    return members


def _nodes(edit: Edit, ids: Collection[str]) -> Collection[Node]:
    nodes = entities.nodes(edit.tx, ids)
    if len(nodes) < len(ids):
        raise StalePool("An entity was deleted by hand during this write. Run `check`.")
    return nodes.values()


def _update(edit: Edit, node: Node, summary: Summary, indexed: int | None) -> Update:
    projected, users = project(summary, edit.engine.config), users_properties(edit, node)
    ours = {name: value for name, value in fields_of(projected).items() if name not in users}
    changes: dict[str, Any] = {name: None for name in node.owned if name not in ours and name not in users}
    changes |= {name: value for name, value in ours.items() if not _same(node.properties.get(name), value)}
    # A host's labels are its schema, so we add no type to them.
    label = None if node.origin else edit.label(projected.label)
    if label != node.label and label in node.labels:
        label = None
    changes |= _bookkeeping(edit, node.id, summary, indexed) | {"er_owned": list(ours), "er_label": label}
    if users and edit.index and isinstance(vector := changes.get(edit.index), bytes):
        # Another library may turn the properties of a node that it wrote on into JSON, as graphiti does.
        changes[edit.index] = memoryview(vector).cast("b").tolist()
    remove = [node.label] if node.label and node.label != label else []
    return Update(node.element, changes, remove, [label] if label and label not in node.labels else [])


def _same(a: object, b: object) -> bool:
    return a == b and type(a) is type(b)


def _bookkeeping(edit: Edit, entity: str, summary: Summary, indexed: int | None) -> dict[str, Any]:
    """`indexed` is how many vectors the entity had when it was last written, if its vector may stay."""
    profile = edit.pool.profiles[entity]
    centroid = None if profile.vector is None else pack(profile.vector)
    unembedded = bool(edit.state.embedder) and centroid is None
    edit.lacks_vectors |= unembedded
    edit.summaries[entity] = summary.encode()
    properties: dict[str, Any] = {
        "er_summary": edit.summaries[entity],
        "er_profile": profile.encode(),
        "er_centroid": centroid and b64encode(centroid).decode(),
        "er_vectors": profile.vectors,
        "er_marked": entity,
        "er_unembedded": edit.tx.tenant if unembedded else None,
    }
    if edit.index and (indexed is None or _magnitude(indexed) != _magnitude(profile.vectors)):
        properties[edit.index] = centroid and edit.indexable(centroid)
    return properties


def _magnitude(vectors: int) -> int:
    """Indexing a vector is dear, so it is done at an entity's first, eighth, 64th vector and so on."""
    return (vectors.bit_length() + 2) // 3
