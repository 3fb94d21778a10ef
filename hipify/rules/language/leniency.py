"""Let clang accept what nvcc only warns of: narrowing, `register`, `_Bool`, `"text"MACRO`, a bare `return`.

Before: void f(int n) { float sizes[] = {n, 1}; }
After: lenient.h

Before: int main(int count, char**) { if (count > 1) return; }
After: lenient.h

Before: template <class T> void f(T t) { t.template g(1); }
After: lenient.h
"""

from __future__ import annotations

from collections.abc import Iterable

from hipify.cpp.initializers import Initialization, initializations
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, text_of
from hipify.cpp.source import Source
from hipify.cpp.types import Scalar, Type
from hipify.rewrite import Unit, forward

_DIGITS_OF_REALS = {4: 24, 8: 53, 16: 64}


@forward()
def allow_what_nvcc_allows(unit: Unit) -> None:
    if not unit.is_compiled_by_nvcc:
        return
    source = unit.source
    if (
        any(map(unit.is_open, [*source.find(b"register"), *source.find(b"_Bool")]))
        or any(unit.code[quote + 1 : quote + 2].isupper() for quote in source.find_text(b'"'))
        or any(_may_narrow(unit, each) for each in _without_repeats(initializations(unit.model)))
        or any(_lacks_its_value(unit, offset) for offset in source.find(b"return"))
        or any(_lacks_its_arguments(source, offset) for offset in source.find(b"template"))
    ):
        unit.require("lenient.h")


def _lacks_its_value(unit: Unit, offset: int) -> bool:
    function = (
        unit.model.function_at(offset) if unit.source.token_after(offset + len(b"return")) == b";" else None
    )
    return function is not None and any(each.scalar for each in unit.model.result_types(function))


def _lacks_its_arguments(source: Source, keyword: int) -> bool:
    """As in `t.template g(1)`."""
    name = source.next_offset(keyword + len(b"template"))
    return source.token_after(name + len(source.word_at(name))) == b"("


def _without_repeats(targets: Iterable[Initialization]) -> Iterable[Initialization]:
    """A table has the same few values over and over."""

    def key(target: Initialization) -> object:
        row = target.values[0].parent if target.values else None
        return target.types, row and row.parent, *map(text_of, target.values)

    return {key(each): each for each in targets}.values()


def _may_narrow(unit: Unit, target: Initialization) -> bool:
    if target.types and not any(each.scalar or each.is_dependent for each in target.types):
        return False  # HIP's vectors convert their arguments.
    values = (each for each in target.values if each.type != "initializer_list")
    return any(unit.is_open(each.start_byte) and not _fits(unit.model, each, target) for each in values)


def _fits(model: Model, value: Node, target: Initialization) -> bool:
    given = model.types_of(value)
    if given and not any(each.scalar or each.is_dependent for each in given):
        return True
    wanted = [each.scalar for each in target.types if each.scalar]
    if not wanted:
        # Literals go where they were written for, and by custom these names are constants.
        value = (value.type == "unary_expression" and field(value, "argument")) or value
        return "literal" in value.type or value.type in ("true", "false") or text_of(value).isupper()
    if (number := model.value_of(value)) is not None:
        return all(_holds(each, number) for each in wanted)
    if value.type == "number_literal":
        return all(each.kind == "real" for each in wanted)
    return bool(given) and all(_widens(old, new) for old in given for new in wanted)


def _holds(scalar: Scalar, number: int) -> bool:
    if scalar.kind == "real":
        return abs(number) <= 1 << _DIGITS_OF_REALS[scalar.size]
    lowest = -(1 << 8 * scalar.size - 1) if scalar.kind == "signed" else 0
    return 0 <= number - lowest < 1 << 8 * scalar.size


def _widens(given: Type, wanted: Scalar) -> bool:
    old = given.scalar
    if old and (old.kind, wanted.kind) == ("unsigned", "signed"):
        return old.size < wanted.size
    return old is not None and old.kind == wanted.kind and old.size <= wanted.size
