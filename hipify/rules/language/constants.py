"""Evaluate an integer expression from literals and the constants that this file defines once."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from hipify.cpp.source import Source

if TYPE_CHECKING:
    import ast

_DEEPEST = 6
_LONGEST = 200
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Div": operator.floordiv,
    "LShift": lambda value, count: value << min(count, 64),
    "RShift": operator.rshift,
}
_SCALAR_SIZES = {
    **dict.fromkeys([b"char", b"uchar", b"bool", b"int8_t", b"uint8_t"], 1),
    **dict.fromkeys([b"short", b"ushort", b"half", b"__half", b"int16_t", b"uint16_t"], 2),
    **dict.fromkeys([b"int", b"uint", b"unsigned", b"float", b"int32_t", b"uint32_t"], 4),
    **dict.fromkeys([b"long", b"ulong", b"longlong", b"ulonglong", b"double", b"size_t"], 8),
    **dict.fromkeys([b"int64_t", b"uint64_t"], 8),
}


def size_of(type_name: bytes) -> int | None:
    """The size of a built-in scalar or vector type."""
    word = (type_name.removesuffix(b" int").split() or [b""])[-1]
    if word[-1:] in b"1234" and word[:-1] in _SCALAR_SIZES:
        return _SCALAR_SIZES[word[:-1]] * int(word[-1:])
    return _SCALAR_SIZES.get(word)


def constant_value(source: Source, expression: bytes) -> int | None:
    key = constant_value, expression
    if key not in source.memo:
        source.memo[key] = _evaluate(source, expression)
    return cast("int | None", source.memo[key])


def _evaluate(source: Source, expression: bytes) -> int | None:
    import ast

    if expression.isdigit() and len(expression) < _LONGEST and not expression.startswith(b"0"):
        return int(expression)
    for _ in range(_DEEPEST):
        if b"?" in expression:
            return None
        if not re.search(rb"\b[A-Za-z_]", expression):
            break
        expression = re.sub(
            rb"sizeof\s*\(([\w ]+)\)", lambda m: str(size_of(m[1]) or "?").encode(), expression
        )
        expression = re.sub(rb"\b[A-Za-z_]\w*", lambda m: _definition(source, m[0]), expression[:_LONGEST])
    if len(expression) >= _LONGEST:
        return None
    try:
        plain = re.sub(rb"(?<=[\da-fA-F])[uUlL]+\b", b"", b" ".join(expression.split()))
        return _value(ast.parse(plain, mode="eval").body)
    except (SyntaxError, ValueError, KeyError, ZeroDivisionError):
        return None


def _definition(source: Source, name: bytes) -> bytes:
    """`?`, which does not parse, when there is not exactly one."""
    found = []
    for offset in source.find(name)[:_LONGEST]:
        end = offset + len(name)
        if source.code[end : end + 1] in b"]),;[*":
            continue
        if source.token_before(offset) == b"define":
            found.append(source.code[end : source.line_end(end)])
        elif match := re.compile(rb"\s*=([^;,=]+)[;,]").match(source.code, end, end + _LONGEST):
            is_constant = re.search(
                rb"\bconst(?:expr)?\b[\w\s]*\Z", source.code[max(0, offset - 60) : offset]
            )
            found.append(b"(%s)" % match[1] if is_constant else b"?")
    return found[0] if len(found) == 1 else b"?"


def _value(node: ast.expr) -> int:
    import ast

    if isinstance(node, ast.BinOp):
        return _OPERATORS[type(node.op).__name__](_value(node.left), _value(node.right))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_value(node.operand)
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return node.value
    raise ValueError
