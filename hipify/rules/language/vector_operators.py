"""HIP's vectors bring their own per-component operators, which compete with the project's.

Before: __device__ float operator*(float2 a, float2 b) { return a.x * b.x + a.y * b.y; }
After: float HIPIFY_PREFERRED operator*(

Before: __device__ float2 operator+(float2 z, float real) { return {z.x + real, z.y}; }
After: HIPIFY_FORWARD_RIGHT(+, float2, float)
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from hipify.cpp.expressions import takes
from hipify.cpp.functions import Function
from hipify.cpp.model import Model
from hipify.cpp.nodes import declared_name, field, text_of, user_of, walk
from hipify.cpp.types import Type, Types, only
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.preferring import prefer
from hipify.rewrite.small_edits import support_calls
from hipify.rewrite.vectors import vectors_in_view

# HIP's others are templates, which lose to the project's when all else is equal.
_NOT_TEMPLATES_IN_HIP = frozenset(b"++ -- * / += -= *= /=".split())
_ARITHMETIC = b"+ - * / % & | ^ << >>".split()
_ASSIGNMENTS = frozenset(each + b"=" for each in _ARITHMETIC)
_IN_HIP = frozenset([*_ARITHMETIC, *_ASSIGNMENTS, b"++", b"--", b"==", b"!="])
_MACRO = b"HIPIFY_FORWARD"
_MACROS = tuple(_MACRO + kind for kind in (b"", b"_LEFT", b"_RIGHT", b"_TO_TEMPLATE"))


@forward(b"operator")
def prefer_own_operators(unit: Unit) -> None:
    model = unit.model
    for declaration in model.file.declarations(b"operator") if vectors_in_view(unit) else ():
        if declaration.kind != "function" or declaration.owner or not unit.is_open(declaration.offset):
            continue
        function = model.function_of(declaration)
        is_member = model.class_at(function.node.end_byte - 1) and b"friend" not in function.specifiers
        if _symbol(function) not in _IN_HIP or is_member:
            continue
        types = model.parameter_types(function)
        if _ties(function, types):
            prefer(unit, function)
        if len(types) == 2 and all(types) and b"friend" not in function.specifiers:
            _outrank(unit, function, types[0][0], types[1][0])


def _symbol(function: Function) -> bytes:
    return function.name.removeprefix(b"operator")


def _ties(function: Function, types: list[Types]) -> bool:
    """Marking an operator that needs no mark does no harm, so a macro's argument counts as a vector."""
    may_be_vector = [not each or any(one.vector for one in each) for each in types]
    if function.template_parameters:
        return any(one.vector for each in types for one in each)
    symbol = _symbol(function)
    is_step = symbol in (b"++", b"--")
    return symbol in _NOT_TEMPLATES_IN_HIP and (
        any(may_be_vector[:1]) if is_step else may_be_vector == [True, True]
    )


def _outrank(unit: Unit, function: Function, left: Type, right: Type) -> None:
    """Where HIP's fits more exactly, add overloads that fit as well and call the project's."""
    model = unit.model
    overloads = list(_overloads(unit, function, left, right))
    if not overloads:
        return
    same = [each for each in model.overloads_of(function) if model.is_same_function(each, function)]
    if any(_is_per_component(each, left, right) for each in same):
        return
    first = min(same, key=lambda each: (bool(each.body), each.file.path), default=function)
    end, symbol = function.node.end_byte, _symbol(function)
    if first.declaration != function.declaration or unit.source.token_after(end) in _MACROS:
        return
    if (
        None in overloads
        or unit.source.macro_body(end - 1)
        or any(each[1:] for each in model.parameter_types(function))
    ):
        message = f"HIP's per-component operator{symbol.decode()} is called where this one fits less exactly"
        unit.report(function.head.end, "vector-operator-bypassed", message)
        return
    for kind, *types in filter(None, overloads):
        unit.insert(end, b" %s%s(%s)" % (_MACRO, kind, b", ".join([symbol, *types])))
    unit.require("vector_operators.h")
    unit.report(
        function.head.end, "own-overload-preferred", f"this operator{symbol.decode()} wins over HIP's"
    )


def _overloads(unit: Unit, function: Function, left: Type, right: Type) -> Iterator[list[bytes] | None]:
    """The end of a macro's name and its types, or None for an overload that no macro can add."""
    model, reference = unit.model, b"&" * (_symbol(function) in _ASSIGNMENTS)
    if function.template_parameters:
        yield from _for_template(unit, function, left, right, reference)
    elif left.scalar and right.vector:
        yield [b"_LEFT", left.name, right.name]
    elif left.vector and right.scalar:
        yield [b"_RIGHT", left.name + reference, right.name]
    else:
        lefts = [left] if reference else [left, *_converted_to(model, left)]
        for a, b in list(product(lefts, [right, *_converted_to(model, right)]))[1:]:
            if (a.vector or not reference) and not _is_declared(model, function, a.name, b.name):
                types = [a.name + reference, b.name, left.name + reference, right.name]
                yield None if a.scalar or b.scalar or left.arguments or right.arguments else [b"", *types]


def _for_template(
    unit: Unit, function: Function, left: Type, right: Type, reference: bytes
) -> Iterator[list[bytes] | None]:
    is_any = [
        each.is_dependent and bool(each.name) and not (each.arguments or each.layers)
        for each in (left, right)
    ]
    if not all(is_open or each.scalar for is_open, each in zip(is_any, (left, right), strict=True)):
        return
    is_constrained = any(b"enable" in word.lower() or word == b"requires" for word in function.specifiers)
    if is_constrained and b".x" not in text_of(function.body):
        return
    listed = function.template_parameters
    if left.name != right.name or not listed or listed.named_child_count > 1:
        yield None
        return
    for vector in vectors_in_view(unit):
        if not _is_declared(unit.model, function, vector, vector):
            yield [b"_TO_TEMPLATE", vector + reference, vector]


def _converted_to(model: Model, record: Type) -> list[Type]:
    """The vectors that a constructor turns into the class without being asked."""
    converting = (
        each
        for each in model.constructors(record)
        if takes(each.parameters, 1) and b"explicit" not in each.specifiers
    )
    given = (only(types) for each in converting for types in model.parameter_types(each)[:1])
    return list({each.name: each for each in given if each and each.vector}.values())


def _is_declared(model: Model, function: Function, *names: bytes) -> bool:
    """The project has this operator for these very types too."""
    namesakes = model.overloads_of(function, anywhere=True)
    return any(
        tuple(t.name for types in model.parameter_types(each) for t in types) == names for each in namesakes
    )


def _is_per_component(function: Function, left: Type, right: Type) -> bool:
    """It computes what HIP's does, so it does not matter which is called."""
    symbol, vector = _symbol(function), left.vector or right.vector
    scalar = left if left.scalar else right
    if vector and scalar.name != vector.component.name and symbol[:2] not in (b"<<", b">>"):
        return False  # HIP's converts the scalar to the component's type first.
    outermost = (
        each
        for each in (walk(function.body) if function.body else ())
        if field(each, "operator") and (user := user_of(each)) and user.type != "binary_expression"
    )
    terms = {b"".join(text_of(each).split()) for each in outermost}
    a, b = (text_of(declared_name(field(each, "declarator"))) for each in function.parameters)
    parts = (b".x", b".y", b".z", b".w")
    for part in parts[
        : vector.rank if vector else max(2, sum(each in text_of(function.body) for each in parts))
    ]:
        sides = a + part * (not left.scalar), b + part * (not right.scalar)
        if symbol.join(sides) not in terms and not (
            symbol in (b"+", b"*") and symbol.join(sides[::-1]) in terms
        ):
            return False
    return True


@reverse(*_MACROS)
def remove_overloads(unit: Unit) -> None:
    for macro in _MACROS:
        for call in support_calls(unit, macro):
            unit.replace(unit.source.previous_end(call.name.start), call.closing + 1, b"")
