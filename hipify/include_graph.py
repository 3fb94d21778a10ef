"""Which files share a translation unit, and which of them may declare a name.

A set of files is an integer with a bit for each, so the cost stays linear behind an umbrella header.
"""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from hipify import graphs
from hipify.settings import Settings


class Key:
    """What stands before a word in the index. A name that the file may declare has nothing there."""

    MACRO = b"#"
    """The file defines or undefines it."""
    ALIAS = b"="
    """It may be another name for a type."""
    MENTION = b"@"
    """It stands outside function bodies, and is not declared there."""


class Configuration(NamedTuple):
    """The build's `-D` and `-U` for one file."""

    define: tuple[str, ...] = ()
    undefine: tuple[str, ...] = ()
    is_complete: bool = False
    """It is the whole command line, so a switch that nothing defines is off."""
    varying: tuple[str, ...] = ()
    """The macros on which the commands that read the file differ."""


class Edge(NamedTuple):
    name: str
    """As the `#include` writes it."""
    path: str
    is_conditional: bool
    is_skipped: bool
    """No HIP build reads it, so it counts only in `includers`."""


class Vertex(NamedTuple):
    stamp: str
    """Changes with the file's content."""
    names: str
    """`Survey.names`"""
    edges: tuple[Edge, ...]
    configuration: Configuration | None = None


class IncludeGraph:
    def __init__(self, files: Mapping[str, Vertex], read: Callable[[str], bytes]) -> None:
        """`read` gives the content of one of the files."""
        self._files = files
        self.read = read
        self._paths = list(files)
        self._numbers = {path: number for number, path in enumerate(files)}
        self._holding: dict[bytes, int] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the graph with each batch, and keeps what it has worked out from the first."""
        return _restored, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps((self._files, self.read))

    def bit(self, path: str) -> int:
        return 1 << self._numbers[path] if path in self._numbers else 0

    def paths(self, files: int, most: int = -1) -> Iterator[str]:
        while files and most:
            lowest = files & -files
            yield self._paths[lowest.bit_length() - 1]
            files, most = files ^ lowest, most - 1

    def below(self, path: str) -> int:
        """The file and all that it may include."""
        return self._below.get(path, 0)

    def surely_below(self, path: str) -> int:
        """The file and all that it includes outside any `#if`."""
        return self._surely_below.get(path, 0)

    def around(self, path: str) -> int:
        """Every file that shares a translation unit with it."""
        return self._around.get(path, 0)

    def is_optional(self, path: str) -> bool:
        """Every way to the file leads through an `#if`."""
        return path in self._files and path not in self._always_read

    def holding(self, name: bytes) -> int:
        """The files that have this among their `names`."""
        if name not in self._holding and name in self._index:
            self._holding[name] = sum(1 << number for number in self._index[name])
        return self._holding.get(name, 0)

    @cached_property
    def macros(self) -> frozenset[bytes]:
        """What any file defines or undefines."""
        return frozenset(name[1:] for name in self._index if name.startswith(Key.MACRO))

    @cached_property
    def aliases(self) -> frozenset[bytes]:
        return frozenset(name[1:] for name in self._index if name.startswith(Key.ALIAS))

    def targets(self, path: str) -> Mapping[str, list[str]]:
        """The files that each of its includes can name."""
        found: dict[str, list[str]] = {}
        for edge in self._files[path].edges if path in self._files else ():
            found.setdefault(edge.name, []).extend([edge.path] * (not edge.is_skipped))
        return found

    def includers(self, path: str) -> list[tuple[str, str]]:
        """Each with the name that it includes the file by."""
        return self._includers.get(path, [])

    def configuration(self, path: str, settings: Settings) -> Configuration:
        own = self._files[path].configuration if path in self._files else None
        return own or Configuration(settings.define, settings.undefine)

    def digest(self, path: str) -> str:
        """Changes when a file changes that shares a translation unit with this one."""
        return self._digests.get(path, "")

    @cached_property
    def edges(self) -> graphs.Edges:
        return {
            path: [edge.path for edge in file.edges if not edge.is_skipped]
            for path, file in self._files.items()
        }

    @cached_property
    def _includers(self) -> Mapping[str, list[tuple[str, str]]]:
        found: dict[str, list[tuple[str, str]]] = {}
        for path, file in self._files.items():
            for edge in file.edges:
                found.setdefault(edge.path, []).append((path, edge.name))
        return found

    @cached_property
    def _sure_edges(self) -> graphs.Edges:
        files = self._files.items()
        return {path: [edge.path for edge in file.edges if not edge.is_conditional] for path, file in files}

    @cached_property
    def _below(self) -> Mapping[str, int]:
        return graphs.gather(self.edges, self.bit, graphs.union)

    @cached_property
    def _surely_below(self) -> Mapping[str, int]:
        return graphs.gather(self._sure_edges, self.bit, graphs.union)

    @cached_property
    def _around(self) -> Mapping[str, int]:
        return graphs.gather(graphs.inverted(self.edges), self.below, graphs.union)

    @cached_property
    def _always_read(self) -> Collection[str]:
        behind_a_test = [
            edge.path for file in self._files.values() for edge in file.edges if edge.is_conditional
        ]
        roots = self._files.keys() - graphs.reachable(self.edges, behind_a_test)
        return set(graphs.reachable(self._sure_edges, roots))

    @cached_property
    def _digests(self) -> Mapping[str, str]:
        def own(path: str) -> str:
            return repr(
                (
                    path,
                    self._files[path]._replace(names=""),
                    self.is_optional(path),
                    bool(self.includers(path)),
                )
            )

        below = graphs.gather(self.edges, own, _digest)
        return graphs.gather(graphs.inverted(self.edges), below.__getitem__, _digest)

    @cached_property
    def _index(self) -> Mapping[bytes, list[int]]:
        index: dict[bytes, list[int]] = {}
        for number, file in enumerate(self._files.values()):
            for name in file.names.encode("latin-1").split():
                index.setdefault(name, []).append(number)
        return index


def _digest(parts: Iterable[str]) -> str:
    return hashlib.blake2b(ascii(sorted(parts)).encode(), digest_size=16).hexdigest()


@lru_cache(maxsize=1)
def _restored(pickled: bytes) -> IncludeGraph:
    return IncludeGraph(*pickle.loads(pickled))


NO_PROJECT = IncludeGraph({}, lambda _: b"")
"""For a file that is on its own."""
