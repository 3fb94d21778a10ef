"""In CUDA, threadIdx is a uint3, and uint3 and dim3 convert to each other. In HIP neither holds.

Before: __global__ void k() { uint3 where = threadIdx; dim3 size = where; }
After: where = hipify::whole(threadIdx); dim3 size = hipify::whole(where);
"""

from __future__ import annotations

from hipify.cpp.initializers import TAKE_VALUES, conversions
from hipify.cpp.nodes import Node, field, span_of, text_of, user_of
from hipify.cpp.types import Types
from hipify.edits import Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap
from hipify.rewrite.typed_names import nodes_near
from hipify.rewrite.vectors import vectors_in_view

_INDICES = (b"threadIdx", b"blockIdx")
_UINT3 = (b"uint3", b"make_uint3")
_TAKE_WHOLE = TAKE_VALUES | {
    *("initializer_list", "initializer_pair"),
    *("conditional_expression", "cast_expression", "binary_expression"),
}
_WRAPPER = b"hipify::whole("


@forward(*_INDICES)
def convert_whole_indices(unit: Unit) -> None:
    source, model = unit.source, unit.model
    for name, offset in source.find_all(frozenset(_INDICES)):
        if source.token_after(offset + len(name)) == b"." or not source.may_be_global(offset):
            continue
        node = unit.syntax.node(offset)
        user = node and user_of(node)
        if not node or not user or user.type not in _TAKE_WHOLE or _is_spelled_by_macro(unit, user):
            continue
        if model.runs_on_device(offset) is not False and not model.lookup(offset):
            _convert(unit, span_of(node))


def _is_spelled_by_macro(unit: Unit, arguments: Node) -> bool:
    """A macro may paste or stringise the name."""
    callee = text_of(field(arguments.parent, "function")) if arguments.type == "argument_list" else b""
    macros = unit.preprocessor.definitions(callee, arguments.start_byte)
    return any({b"#", b"##"} & {*each.body} for each in macros) if macros else callee.isupper()


@forward()
def convert_between_uint3_and_dim3(unit: Unit) -> None:
    if b"uint3" not in vectors_in_view(unit):
        return
    model = unit.model
    for value, wanted in conversions(model, nodes_near(unit, _UINT3)):
        other = b"dim3" if _is(wanted, b"uint3") else b"uint3" if _is(wanted, b"dim3") else None
        if other and text_of(value) not in _INDICES and _is(model.types_of(value), other):
            _convert(unit, span_of(value))
    for launch in unit.source.launches:
        for span in unit.syntax.arguments(launch.opening.end, launch.closing.start)[:2]:
            if _is(model.types_of(span), b"uint3"):
                _convert(unit, span)


def _is(types: Types, name: bytes) -> bool:
    return any(each.is_named(name) for each in types)


def _convert(unit: Unit, span: Span) -> None:
    if unit.is_open(span.start) and not unit.code.endswith(_WRAPPER, 0, span.start):
        unit.wrap(*span, _WRAPPER, b")")
        unit.require("vectors.h")


@reverse(b"whole")
def restore_indices(unit: Unit) -> None:
    for call in support_calls(unit, b"whole"):
        if unit.code.startswith(_WRAPPER, call.name.start):
            unwrap(unit, call)
