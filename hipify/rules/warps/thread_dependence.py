"""Estimate from a function's text whether an expression differs between threads."""

from __future__ import annotations

import re
from enum import IntEnum

_ASSIGNMENT = rb"(?<![\w.>])(\w++)\s*+=(?!=)((?:[^;,(){}]|\((?:[^()]|\([^()]*+\))*+\))++)"
_WARP_SIZE = rb"(?:32|64|96|128|256|warpSize|\w*(?i:warp_?size|warp_threads)\w*)[uU]?\b"
_BY_WARP = rb"\s*(?:(?:/|<|>=)\s*%s|>>\s*[5-9]\b)" % _WARP_SIZE
_PARENTHESISED = rb"\((?:[^()]|\([^()]*+\))*+\)"
_SAME_IN_A_WARP = rb"\b__(?:shfl|ballot|any|all|reduce_[a-z]+)_sync\s*%s|%s%s" % (
    _PARENTHESISED,
    _PARENTHESISED,
    _BY_WARP,
)
_OPERAND = rb"\bthreadIdx\s*\.\s*\w|\b[A-Za-z_]\w*+(?:\s*\(\s*\))?"
_LANE_SOURCES = rb"threadIdx\s*\.\s*x|thread_rank|(?i:lane_?id)\s*\("
_WARP_SOURCES = rb"threadIdx|meta_group_rank|(?i:warp_?id)\s*\("


class Varies(IntEnum):
    NEVER = 0
    BY_WARP = 1
    BY_LANE = 2


class ThreadDependence:
    """Follows the thread's index through the function's assignments, in the order of the text."""

    def __init__(self, function: bytes) -> None:
        self._variables: dict[bytes, Varies] = {}
        for name, value in re.findall(_ASSIGNMENT, function):
            self._variables[name] = max(self.of(value), self._variables.get(name, Varies.NEVER))

    def of(self, expression: bytes) -> Varies:
        narrowed = [self._of_operands(part) for part in re.findall(_SAME_IN_A_WARP, expression)]
        rest = self._of_operands(re.sub(_SAME_IN_A_WARP, b" ", expression))
        return max(rest, Varies.BY_WARP) if any(narrowed) else rest

    def _of_operands(self, expression: bytes) -> Varies:
        by_warp = re.compile(_BY_WARP)
        result = Varies.NEVER
        for operand in re.finditer(_OPERAND, expression):
            varies = self._of_operand(operand[0])
            if varies and by_warp.match(expression, operand.end()):
                varies = Varies.BY_WARP
            result = max(result, varies)
        return result

    def _of_operand(self, operand: bytes) -> Varies:
        if re.match(_LANE_SOURCES, operand):
            return Varies.BY_LANE
        if re.match(_WARP_SOURCES, operand):
            return Varies.BY_WARP
        return self._variables.get(operand, Varies.NEVER)
