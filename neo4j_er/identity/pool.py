"""The part of a tenant that is in memory: entities' profiles, and the blocks that find them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from neo4j_er.identity.nearest import Nearest
from neo4j_er.identity.profile import Profile

BLOCK_LIMIT = 128


@dataclass(slots=True)
class Block:
    """The entities filed under one key: how many there are, and the latest BLOCK_LIMIT of them."""

    count: int = 0
    entities: list[str] = field(default_factory=list)

    def apply(self, entity: str, change: int, listed: bool) -> None:
        self.count += change
        if change > 0 and listed:
            self.entities.append(entity)
            del self.entities[:-BLOCK_LIMIT]
        elif change < 0 and entity in self.entities:
            self.entities.remove(entity)


_EMPTY = Block()


def is_listed(key: str) -> bool:
    """A key that starts with `#` only counts its entities, to tell how rare something is."""
    return key[0] != "#"


class Pool:
    """Profiles and blocks, with a record of what changed for whoever stores them.

    A complete pool holds the whole tenant. In any other, a block or profile is present only once loaded.
    """

    def __init__(self, size: int = 0, complete: bool = True) -> None:
        self.size = size  # live entities in the tenant
        self.complete = complete
        self.profiles: dict[str, Profile] = {}
        self.blocks: dict[str, Block] = {}
        self.changed_blocks: set[str] = set()
        # Changes to blocks that are not loaded yet.
        self.deferred: dict[str, list[tuple[str, int]]] = {}
        self.nearest = Nearest()

    def block(self, key: str) -> Block:
        return self.blocks.get(key, _EMPTY)

    def load_block(self, key: str, block: Block) -> None:
        for entity, change in self.deferred.pop(key, ()):
            block.apply(entity, change, is_listed(key))
        self.blocks[key] = block

    def create(self, entity: str, profile: Profile) -> None:
        """Starts an entity. The pool owns the profile from here on."""
        self.size += 1
        self.profiles[entity] = profile
        self._file(entity, profile.keys(), +1)

    def absorb(self, entity: str, other: Profile) -> None:
        gained, lost = self.profiles[entity].absorb(other)
        self._file(entity, lost, -1)
        self._file(entity, gained, +1)

    def replace(self, entity: str, profile: Profile) -> None:
        before, after = self.profiles[entity].keys(), profile.keys()
        self.profiles[entity] = profile
        self._file(entity, before - after, -1)
        self._file(entity, after - before, +1)

    def remove(self, entity: str) -> None:
        self.size -= 1
        self._file(entity, self.profiles.pop(entity).keys(), -1)

    def _file(self, entity: str, keys: Iterable[str], change: int) -> None:
        self.nearest.moved(entity)
        for key in keys:
            self.changed_blocks.add(key)
            block = self.blocks.get(key)
            if block is None and self.complete:
                block = self.blocks[key] = Block()
            if block is None:
                self.deferred.setdefault(key, []).append((entity, change))
            else:
                block.apply(entity, change, is_listed(key))
