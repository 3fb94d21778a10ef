"""The handles of hipBLAS, hipSPARSE and hipSOLVER are all void*. Where overloads need it, they stay distinct.

Before:
    void close(cublasHandle_t);
    void close(cusparseHandle_t);
    void open(cublasHandle_t* h) { cublasCreate(h); }
After: void open(cublasHandle_t* h) { hipblasCreate(hipify_handle_address(h)); }
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from hipify.cpp.model import Model
from hipify.facts import Fact
from hipify.rewrite import Phase, Unit, forward, reverse, survey
from hipify.rewrite.small_edits import support_calls, unwrap

# Those that distinct_handles.h declares.
_HANDLES = frozenset(
    b"""cublasHandle_t cublasLtHandle_t cusolverDnHandle_t cusolverSpHandle_t cusolverDnParams_t gesvdjInfo_t
    syevjInfo_t cusparseHandle_t cusparseMatDescr_t cusparseSpMatDescr_t cusparseSpVecDescr_t
    cusparseDnMatDescr_t cusparseDnVecDescr_t""".split()
)
_ADDRESS = b"hipify_handle_address"


class OverloadsOnHandles(Fact, frozen=True):
    """Every file has to agree, since the types are part of functions' symbols."""

    is_project_wide: ClassVar[bool] = True


@survey(*_HANDLES)
def find_overloads(model: Model) -> Iterator[Fact]:
    if len(model.source.words & _HANDLES) < 2:
        return
    in_cuda: dict[object, list[bytes]] = {}
    for function in model.functions():
        types = [each for types in model.parameter_types(function) for each in types]
        names = [each.name for each in types]
        in_hip = tuple((b"void*" if each.name in _HANDLES else each.name, each.layers) for each in types)
        scope = function.declaration and function.declaration.scope
        if in_cuda.setdefault((scope, function.name, in_hip), names) != names:
            yield OverloadsOnHandles()
    specializations = [
        (model.source.token_before(model.source.previous_end(offset) - 1), name)
        for name, offset in model.source.find_all(_HANDLES)
        if model.source.token_before(offset) == b"<" and _names_a_specialization(model, offset)
    ]
    if len(dict(specializations)) < len(set(specializations)):
        yield OverloadsOnHandles()


def _names_a_specialization(model: Model, argument: int) -> bool:
    template = next(
        (each for each in model.syntax.enclosing(argument) if each.type.startswith("template_t")), None
    )
    return bool(template and model.file.declaration_at(template.start_byte))


@forward(phase=Phase.CLAIM, on_hip=True)
def keep_distinct(unit: Unit) -> None:
    if OverloadsOnHandles() not in unit.facts:
        return
    for _, offset in unit.uses_of(_HANDLES):
        unit.claim(offset)
        unit.require("distinct_handles.h")
    for word in sorted(unit.source.present(unit.names.words)):
        is_maker = word.startswith((b"cublas", b"cusolver", b"cusparse")) and b"Create" in word
        for call in unit.calls(word) if is_maker else ():
            for argument in call.arguments[:1]:
                types = [each for each in unit.model.types_of(argument) if not each.is_dependent]
                if not types or any(each.name in _HANDLES and each.layers for each in types):
                    unit.wrap(*argument, _ADDRESS + b"(", b")")
                    unit.require("distinct_handles.h")


@reverse(_ADDRESS)
def unwrap_addresses(unit: Unit) -> None:
    for call in support_calls(unit, _ADDRESS):
        unwrap(unit, call)
