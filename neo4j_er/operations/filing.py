"""Whether the key nodes agree with the entities' keys, told by a sum over each."""

from zlib import crc32

from neo4j_er.identity.profile import Profile
from neo4j_er.operations.workspace import View
from neo4j_er.store import blocks, entities

_PAGE = 10_000


def sum_of(view: View, profile: Profile) -> int:
    return sum(crc32(view.tx.ids.key(key).encode()) for key in profile.keys())  # noqa: SIM118


def filed_sum(view: View) -> int:
    total, after = 0, view.tx.ids.prefix("k")
    while page := blocks.page(view.tx, after, _PAGE):
        total += sum(crc32(id.encode()) * count for id, count in page)
        after = page[-1][0]
    return total


def is_sound(view: View) -> bool:
    """Nobody may write meanwhile."""
    total, count, ids = 0, 0, [view.tx.ids.prefix("e")]
    while ids := entities.page(view.tx, ids[-1], _PAGE):
        for stored in entities.profiles(view.tx, ids):
            total += sum_of(view, view.engine.matcher.decode(stored.text, None, 0))
            count += 1
    return (count, total) == (view.state.entities, filed_sum(view))
