"""Host code that asks for the warp size gets 32, which is what the translated kernels count."""

from __future__ import annotations

import re
from functools import cache

from hipify.cpp.old_syntax import span_of
from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.apis import ApiUse

_MEMBER = b"warpSize"
_SIZE_OF, _GET_ATTRIBUTE = b"hipify_warp_size_of", b"hipify_get_attribute"
_ATTRIBUTES = (b"cudaDevAttrWarpSize", b"CU_DEVICE_ATTRIBUTE_WARP_SIZE")
_GETTERS = {"runtime": b"cudaDeviceGetAttribute", "driver": b"cuDeviceGetAttribute"}
_WRITE = rb"\s*(?:[-+*/%&|^]?=(?!=)|<<=|>>=|\+\+|--|\()"
_TYPE_BEFORE = rb"(\w+)(?:\s*<[^;(){}]*>)?(?:[\s*&]|\bconst\b)+\Z"
_SAYS_32 = "the warp size reads as 32, which is what the translated kernels count"


@forward(_MEMBER)
def property_reads(unit: Unit) -> None:
    if unit.settings.warp == "native":
        return
    is_own_object = cache(lambda name: _is_own_object(unit, name))
    for offset in unit.source.find(_MEMBER):
        if not unit.source.is_member(offset) or not unit.is_open(offset):
            continue
        operator = unit.source.token_before(offset)
        operator_start = unit.source.previous_end(offset) - len(operator)
        name = unit.source.token_before(operator_start)
        if name in (b"this", b"{", b",") or is_own_object(name) or _is_written(unit, offset):
            continue
        if (owner := _owner(unit, offset)) is None:
            unit.report(offset, "warp-width-exposed", "a device's warpSize is 64 on some AMD GPUs")
        elif not _has_address_taken(unit, owner.start):
            opening = _SIZE_OF + (b"(*" if operator == b"->" else b"(")
            unit.wrap(owner.start, offset + len(_MEMBER), opening, b"")
            unit.replace(operator_start, operator_start + len(operator), b"")
            unit.rename(offset, b")")
            unit.require("warp_queries.h")
            unit.report(offset, "warp-size-query", _SAYS_32)
        elif not any(each.owner for each in unit.own.declarations(_MEMBER)):
            unit.report(offset, "warp-width-exposed", "a device's warpSize is 64 on some AMD GPUs")


def _owner(unit: Unit, offset: int) -> Span | None:
    """The `a.b` of `a.b.warpSize`."""
    node = unit.old_syntax.node(offset)
    access = node.parent if node else None
    owner = access.child_by_field_name("argument") if access and access.type == "field_expression" else None
    return span_of(owner) if owner and not owner.has_error else None


def _is_written(unit: Unit, offset: int) -> bool:
    return re.compile(_WRITE).match(unit.code, offset + len(_MEMBER)) is not None


def _has_address_taken(unit: Unit, start: int) -> bool:
    if unit.source.token_before(start) != b"&":
        return False
    return unit.source.token_before(unit.source.previous_end(start) - 1) in (b"(", b",", b"=", b"return")


def _is_own_object(unit: Unit, name: bytes) -> bool:
    """This file declares `name` only with types of the project that have a warpSize of their own.

    Where that cannot be told, the support function tells by the type.
    """
    if not any(each.owner for each in unit.own.declarations(_MEMBER)):
        return False
    before = (unit.code[max(0, offset - 80) : offset] for offset in unit.source.find(name))
    types = {match[1].decode() for text in before if (match := re.search(_TYPE_BEFORE, text))} - {"return"}
    return bool(types) and types <= {
        each.scope[-1].decode() for each in unit.own.declarations(_MEMBER) if each.owner
    }


@reverse(_SIZE_OF)
def restore_property_reads(unit: Unit) -> None:
    for call in unit.calls(_SIZE_OF):
        is_pointer = unit.code[call.opening + 1] == ord("*")
        unit.replace(call.name.start, call.opening + 1 + is_pointer, b"")
        unit.replace(call.closing, call.closing + 1, (b"->" if is_pointer else b".") + _MEMBER)


@forward(*_ATTRIBUTES)
def attribute_reads(unit: Unit) -> None:
    if unit.settings.warp == "native":
        return
    unseen = set(unit.uses(*_ATTRIBUTES))
    for call in unit.calls(*_GETTERS.values()):
        if len(call.arguments) == 3 and call.arguments[1].start in unseen:
            unseen.remove(call.arguments[1].start)
            unit.rename(call.name.start, _GET_ATTRIBUTE)
            unit.require("warp_queries.h")
            unit.report(call.name.start, "warp-size-query", _SAYS_32)
    for offset in unseen:
        message = "this attribute reads 64 on some AMD GPUs, but the translated kernels count 32"
        unit.report(offset, "warp-width-exposed", message)


@reverse(_GET_ATTRIBUTE)
def restore_attribute_reads(unit: Unit) -> None:
    context = ApiUse(unit)
    for offset in unit.uses(_GET_ATTRIBUTE):
        unit.rename(offset, _GETTERS[context.library_at(offset)])
