"""Keep a file lexed from its survey until its translation, within a bound on memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hipify.engine import Reading

# A reading takes about six times the room of its file.
_MOST_SOURCE_BYTES = 6 << 20


class Shelf:
    """Each process that works on a tree has its own."""

    def __init__(self) -> None:
        self._readings: dict[str, Reading] = {}
        self._room = _MOST_SOURCE_BYTES

    def put(self, path: str, reading: Reading) -> None:
        if len(reading.data) <= self._room:
            self._readings[path] = reading
            self._room -= len(reading.data)

    def take(self, path: str, data: bytes) -> Reading | bytes:
        """The reading of these very bytes, if it was kept."""
        reading = self._readings.pop(path, None)
        if reading is None:
            return data
        self._room += len(reading.data)
        return reading if reading.data == data else data
