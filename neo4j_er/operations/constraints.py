"""Lets a job of many steps go on past one that a user's own constraint forbids.

Neo4j ends the whole transaction and does not say which row was at fault. So the transaction is run again,
with the steps that failed together one at a time, and without a step that failed alone.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from neo4j_er.errors import Conflict
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.store.failures import ConstraintViolation, is_violation

T = TypeVar("T")


class Guard:
    """One job's knowledge of its steps, each of which has a key that is the same in every attempt."""

    def __init__(self, tenant: Tenant) -> None:
        self._tenant = tenant
        self._flush: Callable[[], None] = lambda: None
        self._failed: Sequence[Hashable] = ()
        self._suspects: set[Hashable] = set()
        self._forbidden: dict[Hashable, str] = {}

    def write(self, work: Callable[[Edit], T], *, commit: bool = True) -> T:
        def guarded(edit: Edit) -> T:
            self._flush = edit.tx.flush
            return work(edit)

        while True:
            try:
                return self._tenant.write(guarded, commit=commit)
            except ConstraintViolation as error:
                failed, self._failed = self._failed, ()
                if not failed:
                    raise
                self._suspects.update(failed)
                if len(failed) == 1:
                    self._forbidden[failed[0]] = str(error)

    @contextmanager
    def step(self, *keys: Hashable) -> Iterator[None]:
        """Raises Conflict, before anything is written, for a step that is known to be forbidden."""
        if reason := self._forbidden.get(keys[0]):
            raise Conflict(reason)
        self._flush()  # Held-back writes must fail in the step that made them.
        try:
            yield
            self._flush()
        except Exception as error:
            if is_violation(error):
                self._failed = keys
            raise

    def batch(
        self, steps: Sequence[T], key: Callable[[T], Hashable], run: Callable[[list[T]], object]
    ) -> list[tuple[T, str]]:
        """Runs the steps, together where they can be. Gives those that are forbidden, with the reason."""
        together = [step for step in steps if key(step) not in self._suspects]
        refused = []
        for some in filter(None, [together, *([step] for step in steps if key(step) in self._suspects)]):
            if reason := self._forbidden.get(key(some[0])):
                refused.append((some[0], reason))
            else:
                with self.step(*map(key, some)):
                    run(some)
        return refused
