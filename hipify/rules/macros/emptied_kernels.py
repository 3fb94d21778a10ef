"""Report device code that the stated `__CUDA_ARCH__` leaves with nothing to do, or with a trap.

Before:
    __global__ void twice(float* x) {
    #if __CUDA_ARCH__ >= 800
      *x *= 2;
    #endif
    }
Reports: kernel-emptied
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from hipify.cpp.conditionals import Branch
from hipify.cpp.conditions import State, evaluate
from hipify.cpp.functions import Function, Space
from hipify.cpp.model import Model
from hipify.cpp.nodes import Node, field, span_of, text_of
from hipify.facts import Fact
from hipify.rewrite import Unit, forward, survey

_ARCHITECTURES = (300, 350, 500, 520, 530, 600, 610, 700, 750, 800, 860, 890, 900, 1000, 1030, 1100, 1200)
_TRAPS = frozenset({b"__trap", b"__brkpt", b"abort", b"__assert_fail", b"__builtin_trap"})


class TestsArchitecture(Fact, frozen=True):
    pass


@survey(b"__CUDA_ARCH__", b"__CUDA_ARCH_LIST__")
def tests_architecture(model: Model) -> Iterator[Fact]:
    yield TestsArchitecture()


@forward()
def report(unit: Unit) -> None:
    judged = set()
    for branch in unit.source.conditionals.branches if TestsArchitecture() in unit.facts else ():
        function = None if _is_compiled(unit.model, branch.start) else unit.model.function_at(branch.start)
        if function is None or function.node.start_byte in judged or unit.branches.knows_hip(branch):
            continue
        if _is_compiled(unit.model, function.node.start_byte):
            judged.add(function.node.start_byte)
            _judge(unit, function, branch)


def _is_compiled(model: Model, offset: int) -> bool:
    """In the device's pass, if the project's macros are defined by the project alone."""

    def state(name: bytes) -> State:
        found = model.preprocessor.definitions(name, offset, device=True)
        return (
            found[0] if len(found) == 1 else None if found or not model.preprocessor.is_macro(name) else False
        )

    def holds(arm: Branch) -> bool | None:
        return evaluate(arm.condition, model.branches.compiler_macros(arm)[0], state)

    is_off = any(each.is_taken(holds) is False for each in model.source.conditionals.around(offset))
    return not is_off and model.preprocessor.is_compiled_for(offset, device=True) is not False


def _judge(unit: Unit, function: Function, branch: Branch) -> None:
    space, stated = unit.model.space_of(function), unit.settings.cuda_arch
    fault = _fault(unit.model, function) if space != Space.HOST else ""
    if not fault or (space != Space.KERNEL and fault == "is empty" and _returns_nothing(function)):
        return  # A helper that only newer GPUs need, such as a prefetch, is meant to be empty.
    undefine = tuple(name for name in unit.settings.undefine if name != "__CUDA_ARCH__")
    is_stated = undefine == unit.settings.undefine
    for value in sorted(_ARCHITECTURES, key=lambda each: (each < stated, abs(each - stated))):
        other = unit.model.under(unit.settings._replace(cuda_arch=value, undefine=undefine))
        if (value != stated or not is_stated) and not _fault(other, function):
            name = function.name.decode(errors="replace") or "this lambda"
            reads = f"reads {stated}" if is_stated else "is undefined"
            message = f"{name} {fault} where __CUDA_ARCH__ {reads}; use --cuda-arch {value}"
            tell = unit.report if space == Space.KERNEL else unit.suspect
            tell(branch.chain[0].directive.rest, "kernel-emptied", message)
            return


def _returns_nothing(function: Function) -> bool:
    return text_of(field(function.node, "type")) in (b"void", b"")


def _fault(model: Model, function: Function) -> str:
    body = function.body or function.node
    ends = (at for at in model.source.find_text(b";", *span_of(body)) if not model.source.directive_at(at))
    works, branch_at = False, model.source.conditionals.branch_at
    is_compiled = cache(partial(_is_compiled, model))
    for offset in (at for at in ends if is_compiled(model.source.after_last_directive(at))):
        is_conditional = branch_at(offset) is not branch_at(body.start_byte)
        _, statement, *outer = model.syntax.enclosing(offset)
        may_trap = is_conditional and bool(outer) and outer[0].start_byte == body.start_byte
        if works and not may_trap:
            continue
        text = model.source.body[statement.start_byte : offset]
        words = [word for each in model.preprocessor.expansions(text, offset, device=True) for word in each]
        if _traps(model, statement, words):
            if may_trap:
                return "traps"
        else:
            works |= not _is_idle(statement, words)
    return "" if works else "is empty"


def _traps(model: Model, statement: Node, words: list[bytes]) -> bool:
    fails = words[:1] == [b"assert"] and words[2:3] in ([b"0"], [b"false"]) and words[3:4] != [b"=="]
    is_ptx = b"trap;" in model.source.text[statement.start_byte : statement.end_byte]
    return fails or is_ptx or (b"if" not in words and not _TRAPS.isdisjoint(words))


def _is_idle(statement: Node, words: list[bytes]) -> bool:
    """It declares something, returns nothing, prints, or marks a parameter as unused."""
    is_unused = words[:3] == [b"(", b"void", b")"] or words in ([], [b"return"])
    return is_unused or b"printf" in words[:1] or statement.type.endswith(("declaration", "type_definition"))
