"""Evaluate an `#if` condition of which only some macros are known."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping

Macros = Mapping[bytes, int | None]
"""A macro's value, or None when it is known to be undefined. Macros that are left out are unknown."""

_TOKEN = rb"\w+|&&|\|\||[<>=!]=|<<|>>|\S"
_LONGEST = 400
_OPERATORS: dict[bytes, tuple[int, Callable[[int, int], int]]] = {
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
    b"+": (9, operator.add),
    b"-": (9, operator.sub),
    b"*": (10, operator.mul),
    b"/": (10, operator.floordiv),
    b"%": (10, operator.mod),
}


def evaluate(condition: bytes, macros: Macros) -> bool | None:
    """None when the known macros do not settle it."""
    tokens = re.findall(_TOKEN, condition)
    if len(tokens) > _LONGEST:
        return None
    reader = _Reader(tokens[::-1], macros)
    try:
        value = reader.expression(0)
    except (IndexError, ValueError, ZeroDivisionError):
        return None
    return None if value is None or reader.tokens else bool(value)


class _Reader:
    def __init__(self, reversed_tokens: list[bytes], macros: Macros) -> None:
        self.tokens = reversed_tokens
        self.macros = macros

    def expression(self, weakest: int) -> int | None:
        left = self._operand()
        while self.tokens and self.tokens[-1] in _OPERATORS and _OPERATORS[self.tokens[-1]][0] > weakest:
            symbol = self.tokens.pop()
            strength, apply = _OPERATORS[symbol]
            right = self.expression(strength)
            if left is not None and right is not None:
                left = apply(left, right)
            elif symbol == b"||" and (left or right):
                left = 1
            else:
                left = 0 if symbol == b"&&" and 0 in (left, right) else None
        return left

    def _take(self, token: bytes) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())

    def _operand(self) -> int | None:
        token = self.tokens.pop()
        if token == b"(":
            value = self.expression(0)
            if not self._take(b")"):
                raise ValueError
            return value
        if token in b"!-":
            value = self._operand()
            return None if value is None else (not value if token == b"!" else -value)
        if token == b"defined":
            bracketed, name = self._take(b"("), self.tokens.pop()
            if bracketed:
                self.tokens.pop()
            return self.macros[name] is not None if name in self.macros else None
        if token[:1].isdigit():
            return int(token.rstrip(b"uUlL"), 0)
        if self._take(b"("):
            while not self._take(b")"):
                self.tokens.pop()
            return None
        return (self.macros[token] or 0) if token in self.macros else None
