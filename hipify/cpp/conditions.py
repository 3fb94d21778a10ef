"""Evaluate an `#if` condition of which only some macros are known."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping

from hipify.cpp.macros import Macro, expand, tokens

Values = Mapping[bytes, int | None]
"""A macro's value, or None when it is known to be undefined."""
State = Macro | bool | None
"""A macro's definition. True if it has one that is not known, False if it has none, None if even that is."""

_LONGEST = 400
_UNARY: dict[bytes, Callable[[int], int]] = {
    b"!": operator.not_,
    b"-": operator.neg,
    b"+": operator.pos,
    b"~": operator.invert,
}
_BINARY: dict[bytes, tuple[int, Callable[[int, int], int]]] = {
    b"||": (1, lambda a, b: bool(a or b)),
    b"&&": (2, lambda a, b: bool(a and b)),
    b"|": (3, operator.or_),
    b"^": (4, operator.xor),
    b"&": (5, operator.and_),
    b"==": (6, operator.eq),
    b"!=": (6, operator.ne),
    b"<": (7, operator.lt),
    b">": (7, operator.gt),
    b"<=": (7, operator.le),
    b">=": (7, operator.ge),
    b"<<": (8, lambda a, b: a << min(b, 64)),
    b">>": (8, operator.rshift),
    b"+": (9, operator.add),
    b"-": (9, operator.sub),
    b"*": (10, lambda a, b: a * b if abs(a * b) < 1 << 64 else a * b % (1 << 64)),
    b"/": (10, lambda a, b: abs(a) // abs(b) * (-1 if a * b < 0 else 1)),
    b"%": (10, lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1)),
}


def integer(literal: bytes) -> int | None:
    """The value of an integer literal."""
    digits = literal.replace(b"'", b"").rstrip(b"uUlLzZ")
    try:
        return int(digits, 8 if digits.isdigit() and digits.startswith(b"0") else 0)
    except ValueError:
        return {b"true": 1, b"false": 0}.get(literal)


def unary(symbol: bytes, value: int | None) -> int | None:
    return None if value is None or symbol not in _UNARY else int(_UNARY[symbol](value))


def binary(symbol: bytes, left: int | None, right: int | None) -> int | None:
    """One side can settle `||` and `&&`."""
    if left is None or right is None:
        return (
            1
            if symbol == b"||" and (left or right)
            else 0
            if symbol == b"&&" and 0 in (left, right)
            else None
        )
    try:
        return int(_BINARY[symbol][1](left, right))
    except (KeyError, ValueError, ZeroDivisionError):
        return None


def evaluate(
    condition: bytes, values: Values, state_of: Callable[[bytes], State] = lambda _: None
) -> bool | None:
    """None when what is known does not settle it. `values` go before `state_of`."""

    def state(name: bytes) -> State:
        if name not in values:
            return state_of(name) if name.isascii() and name.decode().isidentifier() else None
        return values[name] is not None and Macro(name, None, (b"%d" % (values[name] or 0),))

    def find(name: bytes) -> Macro | None:
        found = state(name)
        return found._replace(body=_with_tests(found.body, state)) if isinstance(found, Macro) else None

    words = expand(_with_tests(tuple(tokens(condition)), state), find)
    if words is None or len(words) > _LONGEST:
        return None
    reader = _Reader(words[::-1], state)
    try:
        value = reader.choice()
    except (IndexError, ValueError):
        return None
    return None if value is None or reader.tokens else bool(value)


def _with_tests(words: tuple[bytes, ...], state: Callable[[bytes], State]) -> tuple[bytes, ...]:
    """Each `defined X` replaced by its answer, so that X is not expanded."""
    pending, done = list(reversed(words)), []
    while pending:
        word = pending.pop()
        if word == b"defined" and pending:
            size = 3 if pending[-1] == b"(" and len(pending) > 2 else 1
            found = state(pending[-2 if size == 3 else -1])
            del pending[-size:]
            word = b"$" if found is None else b"0" if found is False else b"1"
        done.append(word)
    return tuple(done)


class _Reader:
    def __init__(self, reversed_tokens: list[bytes], state: Callable[[bytes], State]) -> None:
        self.tokens = reversed_tokens
        self._state = state

    def choice(self) -> int | None:
        test = self._expression(0)
        if not self._take(b"?"):
            return test
        first, _, second = self.choice(), self._take(b":"), self.choice()
        return first if test or first == second else None if test is None else second

    def _expression(self, weakest: int) -> int | None:
        left = self._operand()
        while self.tokens and self.tokens[-1] in _BINARY and _BINARY[self.tokens[-1]][0] > weakest:
            symbol = self.tokens.pop()
            left = binary(symbol, left, self._expression(_BINARY[symbol][0]))
        return left

    def _take(self, token: bytes) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())

    def _operand(self) -> int | None:
        token = self.tokens.pop()
        if token == b"(":
            value = self.choice()
            if not self._take(b")"):
                raise ValueError
            return value
        if token in _UNARY:
            return unary(token, self._operand())
        if not self._take(b"("):
            value = integer(token)
            return 0 if value is None and self._state(token) is False else value
        depth = 1  # The call of an unknown macro, such as __has_include.
        while depth:
            depth += {b"(": 1, b")": -1}.get(self.tokens.pop(), 0)
        return None
