"""Spread facts along the include graph, in time linear in its size."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from itertools import compress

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


class Tags:
    """Sets of tags, as bits of an integer, spread over the graph."""

    def __init__(self, edges: Edges, own: Mapping[str, Collection[str]]) -> None:
        self._names = sorted({tag for tags in own.values() for tag in tags})
        self._sets: dict[int, frozenset[str]] = {}
        bit = {tag: index for index, tag in enumerate(self._names)}
        masks = {node: sum(1 << bit[tag] for tag in set(own.get(node, ()))) for node in edges}
        order = components(edges)
        self._below = _gather(reversed(order), edges, masks)
        self._around = _gather(order, inverted(edges), self._below)

    def below(self, node: str) -> frozenset[str]:
        """The tags of a file and of all that it includes."""
        return self._as_set(self._below[node])

    def around(self, node: str) -> frozenset[str]:
        """The tags of every file that shares a translation unit with it."""
        return self._as_set(self._around[node])

    def _as_set(self, mask: int) -> frozenset[str]:
        if mask not in self._sets:
            self._sets[mask] = frozenset(
                compress(self._names, f"{mask:b}"[::-1].encode().replace(b"0", b"\0"))
            )
        return self._sets[mask]


def _gather(order: Iterable[list[str]], sources: Edges, masks: Mapping[str, int]) -> dict[str, int]:
    """Give each component its own bits and those of its sources, which come earlier in `order`."""
    gathered: dict[str, int] = {}
    for component in order:
        mask = 0
        for node in component:
            mask |= masks[node]
            for source in sources[node]:
                mask |= gathered.get(source, 0)
        gathered.update(dict.fromkeys(component, mask))
    return gathered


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
