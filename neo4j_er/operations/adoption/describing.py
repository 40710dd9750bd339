"""What one node of a host's says, as a mention."""

from collections.abc import Sequence
from math import isfinite
from typing import Any

from neo4j_er.config import Config
from neo4j_er.documents import MAX_NAME, MAX_TEXT, MAX_VALUES, Mention
from neo4j_er.extraction.sentences import MAX_CONTEXT, context_at, find_name
from neo4j_er.operations.adoption.profile import HostProfile
from neo4j_er.store.hosts import Chunk, HostNode

_MOST_PROPERTIES = 100


def obstacle(node: HostNode, profile: HostProfile) -> str | None:
    """Why the node cannot be adopted."""
    name = node.properties.get(profile.name_property)
    if not (isinstance(name, str) and name.strip()):
        return "no_name"
    if len(name) > MAX_NAME:
        return "name_too_long"
    # These could not be told from ours when the node is given back.
    if "Tombstone" in node.labels or any(key.startswith("er_") for key in node.properties):
        return "reserved_name"
    return None


def type_of(labels: Sequence[str], stated: object, profile: HostProfile, config: Config) -> str | None:
    """The type property, else the most specific label. A profile's label counts if there is no other."""
    if isinstance(stated, str) and stated.strip():
        return stated[:MAX_NAME]
    typed = [label[:MAX_NAME] for label in labels if label != "Entity" and not label.startswith("__")]
    types = config.types
    return min(
        typed, key=lambda x: (types.is_generic(types.canonical(x)), x in profile.labels, x), default=None
    )


def mention_of(node: HostNode, chunks: Sequence[Chunk], profile: HostProfile, config: Config) -> Mention:
    own = dict(node.properties)
    name = own.pop(profile.name_property)
    stated, description, aliases, _ = (
        own.pop(key or "", None)
        for key in (
            profile.type_property,
            profile.description_property,
            profile.aliases_property,
            profile.group_property,
        )
    )
    said = _evidence(own, chunks, profile)
    kinds = {*config.identity.unique_keys, *config.identity.single_valued_keys}
    return Mention(
        id=node.element,
        name=name,
        type=type_of(node.labels, stated, profile, config),
        description=description[:MAX_TEXT] if isinstance(description, str) else None,
        context="\n".join(filter(None, (_sentence(name, chunk.text) for chunk in chunks))) or None,
        aliases=_texts(_plain(aliases)),
        keys={key: _texts(value) for key, value in said.items() if key.casefold() in kinds},
        properties={key: value for key, value in said.items() if key.casefold() not in kinds},
    )


def _evidence(own: dict[str, Any], chunks: Sequence[Chunk], profile: HostProfile) -> dict[str, Any]:
    """Without what the host copied from a chunk: the `url` of a page identifies nobody on it."""
    found = {
        key: plain
        for key, value in sorted(own.items())
        if key not in profile.ignored_properties
        and not key.startswith("_")
        and key.strip()
        and len(key) <= MAX_NAME
        and all(chunk.properties.get(key) != value for chunk in chunks)
        and (plain := _plain(value)) is not None
    }
    return dict(list(found.items())[:_MOST_PROPERTIES])


def _plain(value: Any) -> Any:
    """None for what is no evidence: long text, bytes, points and the times at which things were written."""
    if type(value) is list:
        return [plain for item in value[:MAX_VALUES] if (plain := _plain(item)) is not None] or None
    if isinstance(value, str):
        return value if len(value) <= MAX_NAME else None
    if isinstance(value, int | float):
        return value if isfinite(value) else None
    return value.iso_format() if hasattr(value, "year") and not hasattr(value, "hour") else None


def _texts(value: Any) -> list[str]:
    return [] if value is None else [str(item) for item in (value if isinstance(value, list) else [value])]


def _sentence(name: str, text: str) -> str | None:
    """The first that holds the name. Only the text near it is divided, as a chunk may be long."""
    if not (found := find_name(name, text)):
        return None
    start = max(found.start() - MAX_CONTEXT, 0)
    return context_at(text[start : found.end() + MAX_CONTEXT], found.start() - start)
