"""Keep a file lexed from its survey until its translation, within a bound on memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hipify.engine import Reading
    from hipify.project.discover import Entry

# A reading takes about six times the room of its file.
_MOST_SOURCE_BYTES = 10 << 20


class Shelf:
    """Each process that works on a tree has its own."""

    def __init__(self) -> None:
        self._readings: dict[Entry, Reading] = {}
        self._room = _MOST_SOURCE_BYTES

    def put(self, entry: Entry, reading: Reading) -> None:
        """Only a stamp tells that a file is still the same, so one without is not kept."""
        if entry.stamp and len(reading.data) <= self._room:
            self._readings[entry] = reading
            self._room -= len(reading.data)

    def take(self, entry: Entry) -> Reading | None:
        reading = self._readings.pop(entry, None)
        self._room += len(reading.data) if reading else 0
        return reading
