"""Run a function over many files, in several processes where that pays."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Self, TypeVar

from hipify.settings import Settings

if TYPE_CHECKING:
    from hipify.project.pool import Pool

Item = TypeVar("Item")
Result = TypeVar("Result")

_PROCESS_NAME = "hipify worker"

# Work is measured in bytes of source.
_FILE_COST = 4_000
_WORK_FOR_A_PROCESS = 300_000
_LEAST_BATCH = 120_000
_LARGEST_BATCH = 8_000_000
# What tasks share, such as the include graph, is pickled once for each batch, so there are few.
_BATCHES_FOR_A_PROCESS = 8


class Workers:
    """At most `jobs` processes, started when first needed. 0 is one for each core."""

    def __init__(self, jobs: int = 1) -> None:
        _end_if_worker()
        self._limit = jobs or _cores()
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._pool:
            self._pool.close()
            self._pool = None

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        sizes: Mapping[str, int],
        settings: Settings,
    ) -> Iterator[Result]:
        """The results in order, few held at a time. `sizes` has each item's path and its bytes of source."""
        work = sum(sizes.values()) + _FILE_COST * len(sizes)
        wanted = min(self._limit, len(sizes), work // _WORK_FOR_A_PROCESS)
        if wanted > 1 and not self._pool:
            from hipify.project import pool  # multiprocessing takes 30 ms to import.

            try:
                self._pool = pool.Pool(wanted, _PROCESS_NAME, settings)
            except pool.CANNOT_START:
                self._limit = 1
        if self._pool:
            share = work // (_BATCHES_FOR_A_PROCESS * self._limit)
            batches = _batches(items, sizes.values(), min(max(share, _LEAST_BATCH), _LARGEST_BATCH))
            return self._pool.map(function, batches)
        return map(function, items)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait on no more.


def _end_if_worker() -> None:
    """A spawned worker imports the caller's script. With no main guard there, it would wait for our lock."""
    multiprocessing = sys.modules.get("multiprocessing")
    if not multiprocessing or multiprocessing.parent_process():  # That is set once the import is over.
        return
    if multiprocessing.current_process().name == _PROCESS_NAME:
        sys.exit(1)


def _batches(items: Iterable[Item], sizes: Iterable[int], enough: int) -> Iterator[list[Item]]:
    batch, work = [], 0
    for item, size in zip(items, sizes, strict=True):
        batch.append(item)
        work += size + _FILE_COST
        if work >= enough:
            yield batch
            batch, work = [], 0
    if batch:
        yield batch
