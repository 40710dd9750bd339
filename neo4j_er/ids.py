"""Ids: a kind, a digest of the tenant, and a tick of the tenant's clock.

One range of an id index is thus one tenant's nodes, oldest first, and new ids append to that range.
"""

import hashlib
import re
from datetime import datetime
from typing import Literal

from neo4j_er.documents import moment_of

# Entity, mention, source, audit record, dream run, adopt run, key, tenant.
IdKind = Literal["e", "m", "s", "r", "d", "a", "k", "t"]

_TICK_DIGITS = 13
_ID = re.compile(r"[a-z]-[0-9a-f]{10}-[0-9a-f]{13}")


def digest(text: str, size: int = 8) -> str:
    return hashlib.blake2b(text.encode(), digest_size=size).hexdigest()


class Ids:
    """The ids of one tenant."""

    def __init__(self, tenant: str) -> None:
        self._tag = digest(tenant, 5)
        self._salt = hashlib.blake2b(tenant.encode()).digest()[:16]
        self.tenant_node = f"t-{digest(tenant, 16)}"

    def prefix(self, kind: IdKind) -> str:
        return f"{kind}-{self._tag}-"

    def at(self, kind: IdKind, tick: int) -> str:
        return f"{kind}-{self._tag}-{tick:013x}"

    def end(self, kind: IdKind) -> str:
        """Sorts after every id of the kind."""
        return f"{kind}-{self._tag}."

    def is_id(self, text: str) -> bool:
        """Whether the text has the form of an id, in this or another tenant."""
        return bool(_ID.fullmatch(text))

    def key(self, key: str) -> str:
        return f"k-{self._tag}-{hashlib.blake2b(key.encode(), digest_size=9, salt=self._salt).hexdigest()}"


def tick_of(id: str) -> int:
    """Microseconds since 1970 when the id was made. No two ids of a tenant share a tick."""
    return int(id[-_TICK_DIGITS:], 16)


def time_of(id: str) -> datetime:
    return moment_of(tick_of(id))
