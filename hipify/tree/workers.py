"""Run a function over many files, in several processes where that pays."""

from __future__ import annotations

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from hipify.model import HipifyError

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is measured in bytes of source. A process has to start and load the tables before it helps.
FILE_COST = 2_000
_WORK_FOR_A_PROCESS = 500_000
_BATCH = 150_000


class Workers:
    """At most `jobs` processes, started when first needed. 0 is one for each core."""

    def __init__(self, jobs: int = 1) -> None:
        self._limit = jobs or _cores()
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the work that has not started, and wait for the rest."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], sizes: Sequence[int]
    ) -> Iterator[Result]:
        """The results in order. Only a few batches are held at a time."""
        wanted = min(self._limit, len(sizes), (sum(sizes) + FILE_COST * len(sizes)) // _WORK_FOR_A_PROCESS)
        if wanted > 1 and not self._pool:
            self._pool = _start(wanted)
            self._limit = self._limit if self._pool else 1
        if self._pool and len(sizes) > 1:
            return self._in_pool(self._pool, function, _batches(items, sizes))
        return map(function, items)

    def _in_pool(
        self, pool: ProcessPoolExecutor, function: Callable[[Item], Result], batches: Iterable[list[Item]]
    ) -> Iterator[Result]:
        from concurrent.futures import BrokenExecutor

        running: deque[Future[list[Result]]] = deque()
        try:
            for batch in batches:
                running.append(pool.submit(_run_batch, function, batch))
                if len(running) > 8 * self._limit:
                    yield from running.popleft().result()
            while running:
                yield from running.popleft().result()
        except BrokenExecutor as error:
            raise HipifyError("a worker process was killed; if memory ran out, try -j 1") from error


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait on no more.


def _batches(items: Iterable[Item], sizes: Sequence[int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    work = 0
    for item, size in zip(items, sizes, strict=True):
        batch.append(item)
        work += size + FILE_COST
        if work >= _BATCH:
            yield batch
            batch, work = [], 0
    if batch:
        yield batch


def _run_batch(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]


def _start(count: int) -> ProcessPoolExecutor | None:
    """None where processes cannot be started, as in a sandbox with no shared memory."""
    import importlib
    import multiprocessing
    import threading
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    can_fork = sys.platform == "linux" and threading.active_count() == 1
    if can_fork:
        importlib.import_module("hipify.engine")  # Once here, and not once in each child.
    try:
        context = multiprocessing.get_context("fork" if can_fork else "spawn")
        pool = ProcessPoolExecutor(count, context, _serve_parent)
        pool.submit(int).result()
    except (OSError, ImportError, NotImplementedError, AssertionError, BrokenExecutor):
        return None
    return pool


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import multiprocessing
    import signal
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
