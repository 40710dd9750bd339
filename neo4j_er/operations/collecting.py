"""Keeps Python's cycle collector from walking the pool over and over during a bulk job."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# At the default of 700 allocations, collections take a fifth of a bulk ingest's time and free nothing.
_ALLOCATIONS = 100_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """The collector keeps running, only less often. Of jobs that overlap, the first restores it."""
    before = gc.get_threshold()
    if not 0 < before[0] < _ALLOCATIONS:
        yield
        return
    gc.set_threshold(_ALLOCATIONS, *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)
