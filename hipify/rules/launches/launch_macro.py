"""On request, write `kernel<<<grid, block>>>(x)` as `hipLaunchKernelGGL(kernel, grid, block, 0, 0, x)`."""

from __future__ import annotations

import re

from hipify.cpp import old_brackets as brackets
from hipify.cpp.launches import KERNEL_NAME_MACRO, LAUNCH_MACRO, Launch, find_launches
from hipify.edits import Slot, Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rules.launches.launches import kept_between

_BEFORE_A_STATEMENT = (b"", b";", b"{", b"}", b")", b":", b"else", b"do")
_JOINERS = (b"::", b"##", b".", b"->")
_PAIRS = {ord(")"): ord("("), ord("]"): ord("["), ord(">"): ord("<")}


@forward()
def use_launch_macro(unit: Unit) -> None:
    if unit.settings.launches == "ggl":
        for launch in find_launches(unit.source):
            if not _rewrite(unit, launch):
                unit.report(
                    launch.opening.start, "launch-kept", "this launch cannot be written as a macro call"
                )


def _rewrite(unit: Unit, launch: Launch) -> bool:
    source = unit.source
    body = unit.old_syntax.macro_body(launch.opening.start)
    code = unit.code if body else source.body
    kernel = Span(_kernel_start(unit, launch.opening.start, body), source.previous_end(launch.opening.start))
    shape = unit.syntax.arguments(launch.opening.end, launch.closing.start)
    opening = source.next_offset(launch.closing.end)
    closing = brackets.closing(code, opening) if code[opening : opening + 1] == b"(" else None
    if closing is None or kernel.start >= kernel.end or not _is_whole_shape(unit, shape):
        return False
    if not _is_statement(unit, Span(kernel.start, closing + 1), body):
        return False
    has_template = b"<" in code[kernel.start : kernel.end]
    unit.insert(
        kernel.start,
        LAUNCH_MACRO + b"(" + (KERNEL_NAME_MACRO + b"(" if has_template else b""),
        Slot.STATEMENT,
    )
    _replace_between(unit, Span(kernel.end, shape[0].start), b")," if has_template else b",", b" ")
    for part in shape:
        if code.startswith(b"{", part.start):  # In parentheses, a bare list would be a block of statements.
            unit.replace(part.start, part.start + 1, b"dim3(")
            unit.replace(part.end - 1, part.end, b")")
        elif _would_split(unit.code[part.start : part.end]):
            unit.wrap(*part, b"(", b")")
    has_arguments = source.next_offset(opening + 1) < closing
    rest = b", 0" * (4 - len(shape)) + b"," * has_arguments
    space = b" " * (has_arguments and not unit.text[opening + 1 : opening + 2].isspace())
    _replace_between(unit, Span(shape[-1].end, opening + 1), rest, space)
    if code[opening + 1 : closing] == b"__VA_ARGS__":
        unit.insert(opening + 1, b"##")  # Drops the comma when the macro is given no arguments.
    return True


def _would_split(argument: bytes) -> bool:
    """Only parentheses hide a comma from the preprocessor."""
    count = 1
    while count:
        argument, count = re.subn(rb"\([^()]*\)", b"", argument)
    return b"," in argument


def _replace_between(unit: Unit, span: Span, text: bytes, space: bytes) -> None:
    unit.replace(*span, text + (kept_between(unit, span) or space))


def _is_whole_shape(unit: Unit, shape: tuple[Span, ...]) -> bool:
    """A macro that expands to several values hides how many there are."""
    words = [unit.code[start:end] for start, end in shape]
    for word in words:
        for offset in unit.source.find(word):
            body = (
                unit.old_syntax.macro_body(offset) if unit.source.token_before(offset) == b"define" else None
            )
            if body and len(brackets.split_at_commas(unit.code, *body)) > 1:
                return False
    return 2 <= len(shape) <= 4 and b"__VA_ARGS__" not in words


def _is_statement(unit: Unit, span: Span, body: Span | None) -> bool:
    source = unit.source
    if body:
        starts = (
            source.next_offset(body.start) == span.start
            or source.token_before(span.start) in _BEFORE_A_STATEMENT
        )
        return starts and source.token_after(span.end) == b";" if span.end < body.end else starts
    follows_directive = source.directive_at(max(0, source.previous_end(span.start) - 1)) is not None
    starts = follows_directive or source.token_before(span.start) in _BEFORE_A_STATEMENT
    is_plain = source.body[span.start : span.end] == unit.code[span.start : span.end]
    is_chosen = b"?" in source.body[brackets.statement_start(source.body, span.start) : span.start]
    return starts and is_plain and not is_chosen and source.token_after(span.end) == b";"


def _kernel_start(unit: Unit, offset: int, body: Span | None) -> int:
    """Walks back over `a::b<c>`, `table[i]`, `name_##suffix` and `(*pointer)`."""
    source, floor = unit.source, body.start if body else 0
    while (end := source.previous_end(offset)) > floor:
        token = source.token_before(offset)
        if token in (b")", b"]", b">"):
            offset = _matching_opener(unit.code, end - 1, floor)
            before = source.token_before(offset)
            if token == b")" and (before in _BEFORE_A_STATEMENT or source.previous_end(offset) <= floor):
                break
            continue
        if not source.word_at(end - len(token)) or token in _BEFORE_A_STATEMENT or token == b"return":
            break
        offset = end - len(token)
        joiner = source.token_before(offset)
        if joiner not in _JOINERS:
            break
        offset = source.previous_end(offset) - len(joiner)
        if joiner == b"::" and source.token_before(offset) in _BEFORE_A_STATEMENT:
            break
    return offset


def _matching_opener(code: bytes, closer: int, floor: int) -> int:
    depth = 0
    for at in range(closer, max(floor, closer - 2048) - 1, -1):
        depth += (code[at] == code[closer]) - (code[at] == _PAIRS[code[closer]])
        if depth == 0:
            return at
    return floor


@reverse(LAUNCH_MACRO)
def use_chevrons(unit: Unit) -> None:
    for call in unit.calls(LAUNCH_MACRO):
        if len(call.arguments) < 5 or unit.branches.is_hip_only(call.name.start):
            continue
        kernel, *shape = call.arguments[:5]
        while len(shape) > 2 and unit.code[slice(*shape[-1])] == b"0":
            shape.pop()
        if named := re.compile(KERNEL_NAME_MACRO + rb"\s*\((.*)\)", re.DOTALL).fullmatch(unit.code, *kernel):
            kernel = Span(*named.span(1))
        first_argument = call.arguments[5].start if len(call.arguments) > 5 else call.closing
        first_argument += 2 * unit.code.startswith(b"##", first_argument)
        unit.replace(call.name.start, kernel.start, b"")
        unit.replace(kernel.end, shape[0].start, _line_break(unit, kernel.end, shape[0].start) + b"<<<")
        unit.replace(
            shape[-1].end, first_argument, b">>>(" + _line_break(unit, shape[-1].end, first_argument)
        )


def _line_break(unit: Unit, start: int, end: int) -> bytes:
    """The comments and line ends after the last comma of a range."""
    after_comma = unit.code.rfind(b",", start, end) + 1
    kept = unit.text[after_comma : min(end, unit.source.next_offset(after_comma))] if after_comma else b""
    return kept if kept.strip(b" \t") else b""
