"""Write out every component of a braced vector. CUDA zeroes those left out; HIP 6.4 repeats one or fails."""

from __future__ import annotations

import re
from collections import deque

from hipify.cpp.old_brackets import split_at_commas
from hipify.edits import Slot, Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import delete, support_calls, unwrap
from hipify.rules.language.braced_lists import braced_lists, elements, target_name, target_of
from hipify.rules.language.constants import constant_value
from hipify.rules.language.variables import NUMBER, Variable, as_array, is_arithmetic, type_names
from hipify.rules.language.vector_types import OTHER, SCALAR, holders_in_view, rank, vectors_in_view

_LARGEST_RANK = 4
_DESIGNATOR = rb"\.\s*(\w+)\s*=\s*"
_COMPONENT = rb"[\w\[\]]+\s*(?:\.|->)\s*[xyzw]"


@forward()
def complete_braces(unit: Unit) -> None:
    vectors, holders = vectors_in_view(unit), holders_in_view(unit)
    if not vectors or (unit.source.words.isdisjoint(vectors) and unit.source.words.isdisjoint(holders)):
        return
    lists = _Lists(unit, vectors, holders)
    for braces in braced_lists(unit.source):
        target = lists.member_target(braces) or target_of(unit.source, braces)
        if target and not target.pointers and not target.is_function and unit.is_open(braces.start):
            if unit.code[unit.source.next_offset(braces.start + 1)] == ord("{"):
                target = as_array(target)  # A container's elements cannot leave out their own braces.
            lists.initialise(braces, target.type, target.dimensions)


class _Lists:
    """Walks a list as C++ initialises an aggregate, where inner braces may be left out."""

    def __init__(
        self, unit: Unit, vectors: dict[bytes, bytes], holders: dict[bytes, dict[bytes, bytes]]
    ) -> None:
        self._unit = unit
        self._source = unit.source
        self._vectors = vectors
        self._holders = holders

    def member_target(self, braces: Span) -> Variable | None:
        """The member that a constructor's list sets, or that is assigned through `.` or `->`."""
        match = target_name(self._source, braces) if self._holders else None
        if not match or match[2]:
            return None
        if self._source.is_member(match.start()):
            owners = list(self._holders)
        elif not match[3] and self._source.token_before(match.start()) in (b":", b","):
            before = self._unit.code[max(0, match.start() - 2000) : match.start()]
            owners = re.findall(rb"\b(\w++)\s*\([^;]*?\)\s*(?:noexcept\s*)?:(?!:)", before)[-1:]
        else:
            return None
        kinds = {self._holders.get(owner, {}).get(match[1]) for owner in owners} - {None}
        return Variable(kinds.pop() or OTHER) if len(kinds) == 1 else None

    def initialise(self, braces: Span, kind: bytes, dimensions: tuple[bytes, ...] = ()) -> None:
        if kind not in self._vectors and kind not in self._holders:
            return
        items = elements(self._source, braces)
        if any(map(self._may_be_several, items[:_LARGEST_RANK])):
            return
        if dimensions or kind in self._holders:
            self._aggregate(deque(items), kind, dimensions, is_whole_list=True)
        elif items and self._designator(items[0]):
            self._undesignate(items, rank(self._vectors[kind]))
        elif len(items) == 1 and not (self._is_scalar(items[0]) and rank(self._vectors[kind]) > 1):
            self._let_the_compiler_decide(items[0], self._vectors[kind])
        elif items:
            self._pad(items[-1], rank(self._vectors[kind]) - len(items))

    def _aggregate(
        self, items: deque[Span], kind: bytes, dimensions: tuple[bytes, ...], is_whole_list: bool
    ) -> None:
        if dimensions:
            count = len(items) if is_whole_list else constant_value(self._source, dimensions[0])
            for _ in range(min(count or 0, len(items))):
                self._take(items, kind, dimensions[1:])
            if count is None:
                items.clear()
        elif items and self._designator(items[0]):
            for item in items:
                if named := self._designator(item):
                    self._take(deque([Span(named.end(), item.end)]), self._holders[kind].get(named[1], OTHER))
        else:
            for member in self._holders[kind].values():
                self._take(items, member)

    def _take(self, items: deque[Span], kind: bytes, dimensions: tuple[bytes, ...] = ()) -> None:
        """Consume the elements that initialise one thing."""
        if not items:
            return
        if self._unit.code[items[0].start] == ord("{"):
            self.initialise(items.popleft(), kind, dimensions)
        elif kind == OTHER:
            items.clear()  # How many elements it takes is not known.
        elif kind == SCALAR or not (dimensions or self._is_scalar(items[0])):
            items.popleft()
        elif dimensions or kind in self._holders:
            self._aggregate(items, kind, dimensions, is_whole_list=False)
        else:
            size = rank(self._vectors[kind])
            taken = [items.popleft() for _ in range(min(size, len(items)))]
            self._unit.wrap(taken[0].start, taken[-1].end, b"{", b", 0" * (size - len(taken)) + b"}")
            self._note(taken[0])

    def _may_be_several(self, item: Span) -> bool:
        """It is a pack, or a macro that holds a comma."""
        code, word = self._unit.code, self._source.word_at(item.start)
        if code.endswith((b"__VA_ARGS__", b"..."), *item):
            return True
        bodies = (self._source.syntax.macro_body(at) for at in self._source.find(word)[:1] if word.isupper())
        return any(
            body and body.start > self._source.find(word)[0] and len(split_at_commas(code, *body)) > 1
            for body in bodies
        )

    def _designator(self, item: Span) -> re.Match[bytes] | None:
        return re.compile(_DESIGNATOR).match(self._unit.code, *item)

    def _undesignate(self, items: list[Span], size: int) -> None:
        done = 0
        for item in items:
            named = self._designator(item)
            index = b"xyzw".find(named[1]) if named else done
            if index < done:
                self._unit.report(item.start, "vector-not-aggregate", "HIP's vectors take no designators")
                return
            if named:
                delete(self._unit, item.start, named.end())
                self._unit.insert(item.start, b"0, " * (index - done))
            done = index + 1
        self._pad(items[-1], size - done)
        self._note(items[0])

    def _is_scalar(self, item: Span) -> bool:
        if re.fullmatch(NUMBER + b"|" + _COMPONENT, self._unit.code[slice(*item)]):
            return True
        return any(is_arithmetic(name) for name in type_names(self._unit, item))

    def _let_the_compiler_decide(self, item: Span, vector: bytes) -> None:
        is_copy = any(name in self._vectors for name in type_names(self._unit, item))
        if not is_copy and not self._unit.code.startswith((b"hipify::", b"make_" + vector, b"{"), item.start):
            self._unit.wrap(*item, b"hipify::braced<%s>(" % vector, b")")
            self._unit.require("vectors.h")
            self._note(item)

    def _pad(self, last: Span, missing: int) -> None:
        if missing > 0:
            self._unit.insert(last.end, b", 0" * missing, Slot.AFTER_CLOSING)
            self._note(last)

    def _note(self, item: Span) -> None:
        self._unit.report(item.start, "vector-braces", "spelled out the components of this vector")


@reverse(b"braced")
def restore_braces(unit: Unit) -> None:
    for call in support_calls(unit, b"braced"):
        if unit.code.startswith(b"hipify::", call.name.start):
            unwrap(unit, call)
