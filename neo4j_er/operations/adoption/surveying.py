"""Divides a host's nodes into tenants, sources and batches."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from neo4j_er.documents import MAX_NAME
from neo4j_er.store.hosts import Sighting

# In nodes. A merge moves edges, so this many of those weigh as much as a node.
BATCH_SIZE = 1_000
_EDGES_TO_A_NODE = 20
_DEFAULT, _ESCAPE = "default", "group:"


class Passage(NamedTuple):
    """The nodes that were first mentioned in one chunk, or one node that has none."""

    chunk: str | None
    elements: list[str]


def tenant_of(group: object) -> str | None:
    """No two groups share a tenant. None if the group cannot name one."""
    if group is None or group == "":
        return _DEFAULT
    if isinstance(group, bool) or not isinstance(group, str | int):
        return None
    name = str(group)
    name = _ESCAPE + name if name == _DEFAULT or name.startswith(_ESCAPE) or name.isspace() else name
    return name if len(name) <= MAX_NAME // 2 else None


def by_tenant(found: list[Sighting], caller: str, skipped: Counter[str]) -> dict[str, list[Sighting]]:
    """The default tenant adopts every group, and any other only its own."""
    divided: dict[str, list[Sighting]] = {}
    for node in found:
        tenant = tenant_of(node.group)
        if tenant and caller in (_DEFAULT, tenant):
            divided.setdefault(tenant, []).append(node)
        else:
            skipped["other_group" if tenant else "unusable_group"] += 1
    return divided


def batches(found: Iterable[Sighting]) -> Iterator[list[Passage]]:
    """A chunk's nodes stay together, unless they alone are more than a batch."""
    chunks: dict[str, list[Sighting]] = {}
    for node in found:
        chunks.setdefault(node.chunk or node.element, []).append(node)
    batch: list[Passage] = []
    size = 0.0
    for nodes in chunks.values():
        for place, node in enumerate(nodes):
            if size >= BATCH_SIZE * (2 if place else 1):
                yield batch
                batch, size = [], 0
            if not (place and batch):
                batch.append(Passage(node.chunk, []))
            batch[-1].elements.append(node.element)
            size += 1 + node.degree / _EDGES_TO_A_NODE
    if batch:
        yield batch
