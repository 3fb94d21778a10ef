"""Run a function over many files, in several processes where that pays.

A file goes back to the process that had it before, which may still have it on its shelf.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Self, TypeVar

from hipify.diagnostics import HipifyError
from hipify.project.shelf import Shelf
from hipify.settings import Settings

if TYPE_CHECKING:
    from hipify.project.children import Child

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work is measured in bytes of source.
_FILE_COST = 4_000
_WORK_FOR_A_PROCESS = 300_000
_BATCH = 120_000
_BATCHES_AHEAD = 16


class _Batch:
    def __init__(self, owner: Child | None) -> None:
        self.owner = owner
        self.paths: list[str] = []
        self.items: list[Any] = []
        self.work = 0
        self.results: list[Any] | None = None


class Workers:
    """At most `jobs` processes, started when first needed. 0 is one for each core."""

    def __init__(self, jobs: int = 1) -> None:
        self._limit = jobs or _cores()
        self._children: list[Child] = []
        self._owners: dict[str, Child] = {}
        self._shelf = Shelf()
        self._in_use = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def dismiss(self) -> None:
        """Tell the processes to end, whatever they are doing. Only `close` may follow."""
        for child in self._children:
            child.kill()

    def close(self) -> None:
        self.dismiss()
        while self._children:
            child = self._children.pop()
            child.wait()
            child.channel.close()
        self._owners.clear()

    def map(
        self,
        function: Callable[[Shelf, Item], Result],
        items: Iterable[Item],
        sizes: Mapping[str, int],
        settings: Settings,
    ) -> Iterator[Result]:
        """The results in order, few held at a time. `sizes` has each item's path and its bytes of source."""
        work = sum(sizes.values()) + _FILE_COST * len(sizes)
        wanted = min(self._limit, len(sizes), work // _WORK_FOR_A_PROCESS)
        if wanted > 1 and not self._children:
            self._start(wanted, settings)
        if self._children and not self._in_use:
            return self._share(function, self._batches(items, sizes))
        return (function(self._shelf, item) for item in items)

    def _start(self, count: int, settings: Settings) -> None:
        from hipify.project import children

        if children.can_fork():
            from hipify import engine

            engine.warm_up(settings)
        self._children = children.start(count)
        self._limit = self._limit if self._children else 1

    def _batches(self, items: Iterable[Any], sizes: Mapping[str, int]) -> Iterator[_Batch]:
        batch = _Batch(None)
        for item, (path, size) in zip(items, sizes.items(), strict=True):
            owner = self._owners.get(path, batch.owner)
            if batch.items and (batch.work >= _BATCH or owner is not batch.owner):
                yield batch
                batch = _Batch(None)
            batch.owner = self._owners.get(path, batch.owner)
            batch.paths.append(path)
            batch.items.append(item)
            batch.work += size + _FILE_COST
        if batch.items:
            yield batch

    def _share(self, function: Callable[..., Result], batches: Iterator[_Batch]) -> Iterator[Result]:
        in_order: deque[_Batch] = deque()
        waiting: list[_Batch] = []
        running: dict[Child, _Batch] = {}
        self._in_use = True
        try:
            while True:
                for batch in islice(batches, _BATCHES_AHEAD * len(self._children) - len(in_order)):
                    in_order.append(batch)
                    waiting.append(batch)
                self._hand_out(function, waiting, running)
                if not in_order:
                    return
                if in_order[0].results is None:
                    self._collect(running)
                else:
                    yield from in_order.popleft().results or ()
        finally:
            self._in_use = False
            if running:  # Their answers would be taken for those of the next call.
                self.close()

    def _hand_out(self, function: object, waiting: list[_Batch], running: dict[Child, _Batch]) -> None:
        for child in self._children:
            if waiting and child not in running:
                batch = next((each for each in waiting if each.owner in (child, None)), waiting[-1])
                waiting.remove(batch)
                running[child] = batch
                self._owners.update(dict.fromkeys(batch.paths, child))
                _talk(child.channel.send, (function, batch.items))

    def _collect(self, running: dict[Child, _Batch]) -> None:
        from hipify.project.children import answering

        for child in answering(list(running)):
            answer = _talk(child.channel.recv)
            if isinstance(answer, Exception):
                raise answer
            running.pop(child).results = answer


def _talk(call: Callable[..., Any], *message: object) -> Any:
    from hipify.project.children import LOST

    try:
        return call(*message)
    except LOST as error:
        raise HipifyError("a worker process was killed; if memory ran out, try -j 1") from error


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows can wait on no more.
