"""The tenant's own node: its lock, and what all its writers must agree on."""

import msgspec

from neo4j_er.errors import DatabaseError
from neo4j_er.ids import IdKind
from neo4j_er.store.transaction import Row, Transaction

FORMAT = 1


class Job(msgspec.Struct):
    """An unfinished job that rewrites the whole tenant: its step, and the last id that the step has done."""

    verb: str
    step: int = 0
    after: str | None = None


class State(msgspec.Struct):
    config: str | None = None  # JSON of what differs from the defaults; None until the first write
    embedder: str | None = None
    dimensions: int = 0
    clock: int = 0
    entities: int = 0
    # Checksums of the predicates and types that got a relationship type or label of their own.
    predicates: set[int] = set()
    labels: set[int] = set()
    # The latest writes, newest last. They tell whether a cache is current and whether a commit happened.
    tokens: list[str] = []
    job: Job | None = None
    has_adopted: bool = False
    expected: str | None = None  # a property that a host expects on every node that its queries reach
    adopting: dict[str, str] = {}  # the unfinished run of each profile, by its digest

    @property
    def token(self) -> str | None:
        return self.tokens[-1] if self.tokens else None

    def tokens_since(self, earlier: "State") -> list[str]:
        return (
            self.tokens[self.tokens.index(earlier.token) + 1 :]
            if earlier.token in self.tokens
            else self.tokens
        )

    def copy(self) -> "State":
        return _decode(msgspec.json.encode(self))


_decode = msgspec.json.Decoder(State).decode


def state_of(row: Row) -> State:
    """The row starts with the format, the state and the server's time in milliseconds."""
    format, text, now = row[:3] if row else (FORMAT, None, 0)
    if text is not None and format > FORMAT:
        raise DatabaseError(
            f"The tenant is in storage format {format}, newer than {FORMAT}. Upgrade neo4j_er."
        )
    state = State() if text is None else _decode(text)
    state.clock = max(state.clock, now * 1000)
    return state


def read(tx: Transaction) -> State:
    return state_of(tx.row("tenants/read", id=tx.ids.tenant_node))


def lock(tx: Transaction, token: str) -> tuple[State, bool]:
    """Waits for the tenant's lock. Also tells whether any entity lacks a vector."""
    id = tx.ids.tenant_node
    row = tx.row("tenants/lock", id=id, token=token) or tx.row("tenants/create", id=id)
    return state_of(row), row[3]


def save(tx: Transaction, state: State) -> None:
    text = msgspec.json.encode(state).decode()
    tx.write("tenants/save", id=tx.ids.tenant_node, format=FORMAT, state=text, token=state.token)


def erase(tx: Transaction) -> None:
    tx.write("tenants/erase", id=tx.ids.tenant_node)


def count(tx: Transaction) -> dict[str, int]:
    kinds: tuple[IdKind, ...] = ("e", "m", "r")
    return dict(tx.row("tenants/count", **{kind: tx.ids.prefix(kind) for kind in kinds}))


def erase_rest(tx: Transaction, limit: int) -> int:
    """Deletes some of the tombstones, records and keys, and gives how many."""
    kinds: tuple[IdKind, ...] = ("e", "k", "r")
    return int(
        tx.write("tenants/erase_rest", limit=limit, **{kind: tx.ids.prefix(kind) for kind in kinds})[0]
    )
