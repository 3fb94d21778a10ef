"""Worker processes. Each answers one batch at a time, and ends when its parent does."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from hipify.project.shelf import Shelf

LOST = (EOFError, OSError, pickle.UnpicklingError)
"""What a channel raises when the other side has gone."""


class Channel(Protocol):
    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


class Child(NamedTuple):
    channel: Channel
    kill: Callable[[], None]
    wait: Callable[[], None]


class _Pipes:
    """Stands in for multiprocessing's connection, which is slow to import."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        self._incoming, self._outgoing = os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb")

    def send(self, message: Any, /) -> None:
        self._outgoing.write(pickle.dumps(message))
        self._outgoing.flush()

    def recv(self) -> Any:
        return pickle.load(self._incoming)

    def fileno(self) -> int:
        return self._incoming.fileno()

    def close(self) -> None:
        self._incoming.close()
        with suppress(OSError):
            self._outgoing.close()


def can_fork() -> bool:
    threading = sys.modules.get("threading")
    return sys.platform == "linux" and (threading is None or threading.active_count() == 1)


def start(count: int) -> list[Child]:
    """As many as the system allows, which in a sandbox may be none."""
    children: list[Child] = []
    with suppress(*LOST, ImportError, NotImplementedError, AssertionError):
        if can_fork():
            while len(children) < count:
                children.append(_fork(children))
        else:
            _spawn(count, children)
    return children


def answering(children: Sequence[Child]) -> list[Child]:
    """Wait until some of them have an answer."""
    if isinstance(children[0].channel, _Pipes):
        import select

        poll = select.poll()
        for child in children:
            poll.register(child.channel, select.POLLIN)
        ready = {descriptor for descriptor, _ in poll.poll()}
    else:
        from multiprocessing.connection import wait

        channels: list[Any] = [child.channel for child in children]
        answered: list[Any] = wait(channels)
        ready = {channel.fileno() for channel in answered}
    return [child for child in children if child.channel.fileno() in ready]


def _fork(siblings: Iterable[Child]) -> Child:
    orders, answers = os.pipe(), os.pipe()
    ours, theirs = _Pipes(answers[0], orders[1]), _Pipes(orders[0], answers[1])
    # Ctrl-C must not raise in a child, which would then unwind its parent's stack.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        process = os.fork()
        if not process:
            try:
                for channel in (ours, *(sibling.channel for sibling in siblings)):
                    channel.close()
                _serve(theirs)
            finally:
                os._exit(0)
    finally:
        theirs.close()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def kill() -> None:
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)

    def wait() -> None:
        with suppress(ChildProcessError):
            os.waitpid(process, 0)

    return Child(ours, kill, wait)


def _spawn(count: int, children: list[Child]) -> None:
    import multiprocessing

    context, starting = multiprocessing.get_context("spawn"), []
    for _ in range(count):
        ours, theirs = context.Pipe()
        process = context.Process(target=_greet_and_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        starting.append(Child(ours, process.kill, process.join))
    for child in starting:
        child.channel.recv()
        children.append(child)


def _greet_and_serve(channel: Channel) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel.send(None)
    _serve(channel)


def _serve(channel: Channel) -> None:
    gc.freeze()  # Looking through the tables for garbage would copy their pages.
    shelf = Shelf()
    with suppress(*LOST):
        while True:
            function, items = channel.recv()
            try:
                answer: object = [function(shelf, item) for item in items]
            except Exception as error:
                answer = error
            channel.send(answer)
