"""Walk a directed graph, and spread values along it, in time linear in its size."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from itertools import compress
from operator import or_
from typing import Generic, TypeVar

_Value = TypeVar("_Value")

Edges = Mapping[str, Collection[str]]
"""Each file with the files that it includes. Every file is a key."""


def inverted(edges: Edges) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {node: [] for node in edges}
    for node, successors in edges.items():
        for successor in successors:
            found[successor].append(node)
    return found


def components(edges: Edges) -> list[list[str]]:
    """The include cycles and the single files, each before all that it includes (Kosaraju)."""
    finished = _postorder(edges, edges, set())
    predecessors, seen = inverted(edges), set[str]()
    return [_postorder(predecessors, [node], seen) for node in reversed(finished) if node not in seen]


def reachable(edges: Edges, starts: Iterable[str]) -> list[str]:
    """`starts` and all that they lead to, each after its successors unless they form a cycle."""
    return _postorder(edges, starts, set())


def gather(
    edges: Edges, own: Callable[[str], _Value], join: Callable[[Iterable[_Value]], _Value]
) -> dict[str, _Value]:
    """For each node, its own value joined with those of all that it leads to."""
    gathered: dict[str, _Value] = {}
    for component in reversed(components(edges)):
        beyond = (gathered[each] for node in component for each in edges[node] if each in gathered)
        gathered.update(dict.fromkeys(component, join([*map(own, component), *beyond])))
    return gathered


def union(sets: Iterable[int]) -> int:
    """Of sets that are the bits of an integer."""
    return reduce(or_, sets, 0)


class Spread(Generic[_Value]):
    """Sets of values, spread over the graph as the bits of an integer."""

    def __init__(self, edges: Edges, own: Mapping[str, Collection[_Value]]) -> None:
        self._values = list(dict.fromkeys(value for values in own.values() for value in values))
        self._sets: dict[int, frozenset[_Value]] = {}
        bit = {value: 1 << index for index, value in enumerate(self._values)}
        self._below = gather(edges, lambda node: union(bit[value] for value in own.get(node, ())), union)
        self._around = gather(inverted(edges), self._below.__getitem__, union)

    def below(self, node: str) -> frozenset[_Value]:
        """Those of a file and of all that it includes."""
        return self._as_set(self._below[node])

    def around(self, node: str) -> frozenset[_Value]:
        """Those of every file that shares a translation unit with it."""
        return self._as_set(self._around[node])

    def _as_set(self, mask: int) -> frozenset[_Value]:
        if mask not in self._sets:
            self._sets[mask] = frozenset(compress(self._values, map(int, f"{mask:b}"[::-1])))
        return self._sets[mask]


def _postorder(edges: Edges, starts: Iterable[str], seen: set[str]) -> list[str]:
    """Depth first with a stack of our own, since chains of includes can be long."""
    found: list[str] = []
    stack = [("", iter(starts))]
    while stack:
        for node in stack[-1][1]:
            if node not in seen:
                seen.add(node)
                stack.append((node, iter(edges[node])))
                break
        else:
            found.append(stack.pop()[0])
    return found[:-1]
