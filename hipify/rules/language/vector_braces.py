"""Write out every component of a braced vector. CUDA zeroes those left out; HIP 6.4 repeats one or fails.

Before: using Number = cuComplex; Number one{1.f};
After: one{1.f, 0};

Before: template <class T> T one() { return T{1}; } float2 z = one<float2>();
After: T{hipify::braced<T>(1)}
"""

from __future__ import annotations

from hipify.cpp.initializers import LIST, Initialization, initialised_by, initializations, written_type
from hipify.cpp.nodes import Node, child, field, span_of, text_of
from hipify.edits import Slot, Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.host_headers import is_read_as_c
from hipify.rewrite.small_edits import delete, support_calls, unwrap
from hipify.rewrite.vectors import vectors_in_view

_COMPONENTS = (b"x", b"y", b"z", b"w")


@forward()
def complete_braces(unit: Unit) -> None:
    for target in initializations(unit.model) if vectors_in_view(unit) else ():
        values, ranks = target.values, {each.vector.rank if each.vector else 0 for each in target.types}
        if not values or not (target.braces or target.is_elided) or not unit.is_open(values[0].start_byte):
            continue
        if len(ranks) == 1 and (rank := ranks.pop()):
            _complete(unit, target, rank)
        elif target.is_elided:  # Or the vector's new braces would count as this aggregate's.
            unit.wrap(values[0].start_byte, values[-1].end_byte, b"{", b"}")
        elif target.braces and len(values) == 1 and _may_be_vector(unit, target):
            written = written_type(unit.model, target.braces)
            if written and written.type != "placeholder_type_specifier" and not _is_copy(unit, target):
                _let_the_compiler_decide(unit, values, _text(unit, written))


@forward()
def complete_lists_from_macros(unit: Unit) -> None:
    source, preprocessor = unit.source, unit.preprocessor
    macros = preprocessor.macros_in_use if vectors_in_view(unit) else ()
    for name, offset in source.find_all({each for each in macros if b"{" in preprocessor.words_behind(each)}):
        lists = [each for each in preprocessor.definitions(name, offset) if each.body[:1] == (b"{",)]
        call = unit.syntax.call(offset) if lists and lists[0].parameters is not None else None
        value = lists and unit.is_open(offset) and unit.syntax.node(*call.span if call else (offset,))
        types = initialised_by(unit.model, value) if value else ()
        vector = types[0].vector if len(types) == 1 else None
        if value and vector and any(each.body.count(b",") + 1 < vector.rank for each in lists):
            _let_the_compiler_decide(unit, [value], types[0].name)


def _complete(unit: Unit, target: Initialization, rank: int) -> None:
    values, first = target.values, target.values[0]
    missing = rank - len(values)
    if first.type == "initializer_pair":
        _undesignate(unit, values, rank)
    elif target.is_elided:
        unit.wrap(first.start_byte, values[-1].end_byte, b"{", b", 0" * missing + b"}")
        _note(unit, first)
    elif missing > 0 and any(_may_be_several(unit, each) for each in values):
        _let_the_compiler_decide(unit, values, _spelling(unit, target))
    elif len(values) > 1 or (rank > 1 and _is_scalar(unit, first)):
        _pad(unit, values[-1], missing)
    elif first.type != LIST and not any(each.vector for each in unit.model.types_of(first)):
        _let_the_compiler_decide(unit, values, _spelling(unit, target))


def _spelling(unit: Unit, target: Initialization) -> bytes:
    """The source's own, where `#if` branches give the type several meanings."""
    written = target.braces and target.types[1:] and written_type(unit.model, target.braces)
    return _text(unit, written) if written else target.types[0].name


def _text(unit: Unit, written: Node) -> bytes:
    keyword = [b"typename"] * (unit.source.token_before(written.start_byte) == b"typename")
    return b" ".join([*keyword, *unit.model.text(written).split()])


def _may_be_vector(unit: Unit, target: Initialization) -> bool:
    """It is one in some branch, or a template's or a macro's argument decides. Zero is right in any case."""
    if any(each.vector for each in target.types):
        return True
    is_open = all(each.is_dependent and not (each.layers or each.arguments) for each in target.types)
    is_copied = target.braces and unit.source.token_before(target.braces.start_byte) == b"="
    return is_open and (bool(is_copied) or bool(text_of(target.values[0]).strip(b"0.fFuUlL")))


def _is_copy(unit: Unit, target: Initialization) -> bool:
    """Its one value is no number, as far as can be told."""
    value = target.values[0]
    given = unit.model.types_of(value)
    if value.type in (LIST, "initializer_pair") or _may_be_several(unit, value):
        return True
    if given and all(each.is_dependent for each in given):
        return any(
            each.layers or (each.name and each.name == own.name) for each in given for own in target.types
        )
    return bool(given) and not any(each.scalar for each in given)


def _may_be_several(unit: Unit, value: Node) -> bool:
    """It is a pack, or a macro that holds a comma."""
    if value.type == "parameter_pack_expansion" or text_of(value) == b"__VA_ARGS__":
        return True
    word = text_of(field(value, "function") or value)
    macros = unit.preprocessor.definitions(word, value.start_byte)
    return any(b"," in each.body for each in macros) and not unit.model.types_of(value)


def _is_scalar(unit: Unit, value: Node) -> bool:
    types = unit.model.types_of(value)
    return all(each.scalar for each in types) if types else text_of(field(value, "field")) in _COMPONENTS


def _undesignate(unit: Unit, items: list[Node], rank: int) -> None:
    done = 0
    for item in items:
        name, value = text_of(child(item, "field_designator"))[1:].strip(), field(item, "value")
        index = _COMPONENTS.index(name) if name in _COMPONENTS else done
        if index < done:
            unit.report(item.start_byte, "vector-not-aggregate", "HIP's vectors take no designators")
            return
        if name and value:
            delete(unit, item.start_byte, value.start_byte)
            unit.insert(item.start_byte, b"0, " * (index - done))
        done = index + 1
    _pad(unit, items[-1], rank - done)
    _note(unit, items[0])


def _let_the_compiler_decide(unit: Unit, values: list[Node], vector: bytes) -> None:
    span = Span(values[0].start_byte, span_of(values[-1]).end)
    if is_read_as_c(unit, span.start):  # C's vectors are plain structs, and it cannot read the call.
        if unit.is_compiled_by_nvcc and vector in vectors_in_view(unit):
            unit.report(span.start, "vector-not-aggregate", "C reads this too: write out every component")
    elif not unit.code.startswith(b"hipify::", span.start):
        unit.wrap(*span, b"hipify::braced<%s>(" % vector, b")")
        unit.require("vectors.h")
        _note(unit, values[0])


def _pad(unit: Unit, last: Node, missing: int) -> None:
    if missing > 0:
        unit.insert(last.end_byte, b", 0" * missing, Slot.AFTER_CLOSING)
        _note(unit, last)


def _note(unit: Unit, item: Node) -> None:
    unit.report(item.start_byte, "vector-braces", "spelled out the components of this vector")


@reverse(b"braced")
def restore_braces(unit: Unit) -> None:
    for call in support_calls(unit, b"braced"):
        if unit.code.startswith(b"hipify::", call.name.start):
            unwrap(unit, call)
