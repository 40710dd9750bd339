"""Vectors as they are stored: one signed byte a component, which Neo4j indexes and compares as it is."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float32]


def pack(vector: Vector) -> bytes:
    """Keep the direction and drop the length: the largest component becomes 127 or -127."""
    largest = np.abs(vector).max() or 1
    packed: bytes = np.rint(vector / largest * 127).astype(np.int8).tobytes()
    return packed


def unpack(data: bytes) -> Vector:
    """The unit vector in the packed direction. Zeros, which have no direction, stay zeros."""
    vector = np.frombuffer(data, dtype=np.int8).astype(np.float32)
    vector /= np.sqrt(vector @ vector) or 1
    return vector
