"""The `#if` chains of a file."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import islice

from hipify.cpp.directives import Directive

OPENING = frozenset({b"if", b"ifdef", b"ifndef"})
CONTINUING = frozenset({b"elif", b"elifdef", b"elifndef", b"else"})
_MOST_ARMS = 64


class Branch:
    """One arm of a chain. It runs from the end of its directive to the start of the next arm's."""

    __slots__ = ("chain", "condition", "directive", "end", "is_include_guard", "parent")

    def __init__(self, code: bytes, directive: Directive, chain: list[Branch], parent: Branch | None) -> None:
        self.directive = directive
        self.chain = chain
        self.parent = parent
        self.end = len(code)
        self.is_include_guard = False
        self.condition = _condition(directive.keyword, code[directive.rest : directive.end])

    @property
    def start(self) -> int:
        return self.directive.end

    def is_taken(self, holds: Callable[[Branch], bool | None]) -> bool | None:
        """Given which conditions hold. None if that does not settle it."""
        verdict = holds(self)
        for arm in self.chain[:_MOST_ARMS]:
            if arm is self or verdict is False:
                return verdict
            earlier = holds(arm)
            verdict = False if earlier else None if earlier is None else verdict
        return verdict and None


def _condition(keyword: bytes, rest: bytes) -> bytes:
    if keyword.endswith(b"ndef"):
        return b"!defined " + rest
    if keyword.endswith(b"def"):
        return b"defined " + rest
    return b"1" if keyword == b"else" else rest


class Conditionals:
    def __init__(self, code: bytes, directives: list[Directive]) -> None:
        self.branches: list[Branch] = []
        self._starts = [0]
        self._innermost: list[Branch | None] = [None]
        current: Branch | None = None
        for directive in directives:
            if directive.keyword in OPENING:
                current = self._open(Branch(code, directive, [], current))
            elif current and directive.keyword in CONTINUING:
                current.end = directive.start
                current = self._open(Branch(code, directive, current.chain, current.parent))
            elif current and directive.keyword == b"endif":
                current.end = directive.start
                current = current.parent
            else:
                continue
            self._starts.append(directive.start)
            self._innermost.append(current)
        self.include_guard = self._find_include_guard(code, directives)

    def _open(self, branch: Branch) -> Branch:
        branch.chain.append(branch)
        self.branches.append(branch)
        return branch

    def _find_include_guard(self, code: bytes, directives: list[Directive]) -> Directive | None:
        """The `#define` of the guard."""
        if not self.branches:
            return None
        first = self.branches[0]
        index = directives.index(first.directive) + 1
        if index == len(directives) or len(first.chain) > 1 or index > 2:
            return None
        define = directives[index]
        tested = first.condition.replace(b"(", b" ").replace(b")", b" ").split()
        defined = code[define.rest : define.end].split()
        if define.keyword != b"define" or tested != [b"!defined", *defined[:1]]:
            return None
        after_endif = code.find(b"\n", first.end)
        if after_endif >= 0 and code[after_endif:].strip():
            return None
        first.is_include_guard = True
        return define

    def branch_at(self, offset: int) -> Branch | None:
        """The innermost branch that holds `offset`. A branch holds its own directive."""
        return self._innermost[bisect_right(self._starts, offset) - 1]

    def enclosing(self, offset: int) -> Iterator[Branch]:
        """The branches around `offset`, innermost first, without the include guard."""
        branch = self.branch_at(offset)
        while branch:
            if not branch.is_include_guard:
                yield branch
            branch = branch.parent

    def around(self, offset: int) -> Iterator[Branch]:
        """`enclosing`, less the branch whose own condition holds `offset`: that is read in any case."""
        return (branch for branch in islice(self.enclosing(offset), _MOST_ARMS) if branch.start <= offset)

    def exclude_each_other(self, first: int, second: int) -> bool:
        """The two places stand in different arms of one chain."""
        return any(a is not b and a.chain is b.chain for a in self.around(first) for b in self.around(second))

    def is_conditional(self, offset: int) -> bool:
        return next(self.enclosing(offset), None) is not None
