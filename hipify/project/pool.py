"""Start a process pool that is safe in any caller, and that ends when its parent does."""

from __future__ import annotations

import copy
import gc
import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from hipify import engine
from hipify.diagnostics import HipifyError
from hipify.settings import Settings

Item = TypeVar("Item")
Result = TypeVar("Result")

# multiprocessing asserts that a daemonic process has no children.
CANNOT_START = (OSError, RuntimeError, ImportError, AssertionError)

_BATCHES_AHEAD = 3
_SECONDS_TO_START = 60


class Pool:
    """Raises one of `CANNOT_START` where the system, or the caller's script, allows no workers."""

    def __init__(self, count: int, name: str, settings: Settings) -> None:
        # A fork shares the loaded tables, but would also copy the locks that other threads hold.
        forks = sys.platform == "linux" and threading.active_count() == 1
        if forks:
            engine.warm_up(settings)
        default: Any = multiprocessing.get_context("fork" if forks else "spawn")
        started: list[BaseProcess] = []

        def named_process(**arguments: Any) -> BaseProcess:
            started.append(default.Process(name=name, **arguments))
            return started[-1]

        context = copy.copy(default)
        context.Process = named_process
        self._ahead = _BATCHES_AHEAD * count
        self._executor = ProcessPoolExecutor(count, context, _prepare_worker)
        try:
            for greeting in [self._executor.submit(int) for _ in range(count)]:
                greeting.result(_SECONDS_TO_START)
        except BaseException:
            for process in filter(BaseProcess.is_alive, started):
                process.kill()
                process.join()
            self.close()
            raise

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def map(self, function: Callable[[Item], Result], batches: Iterable[list[Item]]) -> Iterator[Result]:
        """`Executor.map` would take every item at once, and hold every result."""
        pending: deque[Future[list[Result]]] = deque()
        try:
            for batch in batches:
                pending.append(self._executor.submit(_apply, function, batch))
                if len(pending) >= self._ahead:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor as error:
            raise HipifyError("a worker process was killed; if memory ran out, try -j 1") from error


def _apply(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return list(map(function, batch))


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports Ctrl-C, and ends the pool.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # Looking through the tables for garbage would copy their pages.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Otherwise the workers of a killed run would wait for ever, and keep its lock."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
