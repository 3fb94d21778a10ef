"""On request, write `kernel<<<grid, block>>>(x)` as `hipLaunchKernelGGL(kernel, grid, block, 0, 0, x)`.

Before (launches = "ggl"): void run() { fill<<<1, 32>>>(p); }
After: hipLaunchKernelGGL(fill, 1, 32, 0, 0, p);
"""

from __future__ import annotations

from itertools import accumulate

from hipify.cpp import brackets
from hipify.cpp.launches import KERNEL_NAME_MACRO, LAUNCH_MACRO, Launch
from hipify.cpp.nodes import Node, field, span_of
from hipify.edits import Slot, Span
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import kept_between


@forward()
def use_launch_macro(unit: Unit) -> None:
    if unit.settings.launches == "ggl":
        for launch in unit.source.launches:
            if not _rewrite(unit, launch):
                unit.report(
                    launch.opening.start, "launch-kept", "this launch cannot be written as a macro call"
                )


def _rewrite(unit: Unit, launch: Launch) -> bool:
    source = unit.source
    code = source.code_at(launch.opening.start)
    call = _whole_statement(unit, launch)
    shape = unit.syntax.arguments(launch.opening.end, launch.closing.start)
    if call is None or not _is_whole_shape(unit, shape):
        return False
    kernel = source.trimmed(call.start_byte, launch.opening.start)
    opening, closing = source.next_offset(launch.closing.end), call.end_byte - 1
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
    depths = accumulate((byte == ord("(")) - (byte == ord(")")) for byte in argument)
    return any(byte == ord(",") and not depth for byte, depth in zip(argument, depths, strict=True))


def _replace_between(unit: Unit, span: Span, text: bytes, space: bytes) -> None:
    unit.replace(*span, text + (kept_between(unit, span) or space))


def _is_whole_shape(unit: Unit, shape: tuple[Span, ...]) -> bool:
    """A macro that expands to several values hides how many there are."""
    written = (
        unit.preprocessor.expansions(unit.code[start:end], start)
        for start, end in shape
        if unit.source.word_at(start)
    )
    texts = [b" ".join(words) for expansions in written for words in expansions]
    counts = [len(brackets.split_at_commas(text, 0, len(text))) for text in texts if b"<" not in text]
    return 2 <= len(shape) <= 4 and b"__VA_ARGS__" not in texts and set(counts) <= {1}


def _whole_statement(unit: Unit, launch: Launch) -> Node | None:
    """The launch's call, if it is a statement by itself with no directive inside."""
    source, start = unit.source, launch.opening.start
    call = next((node for node in unit.syntax.enclosing(start) if node.type == "call_expression"), None)
    if call is None or call.parent is None or call.parent.type != "expression_statement":
        return None
    has_arguments = source.next_offset(launch.closing.end) == span_of(field(call, "arguments") or call).start
    is_plain = source.code_at(start)[slice(*span_of(call))] == unit.model.text(call)
    return call if has_arguments and is_plain and unit.code[call.end_byte - 1] == ord(")") else None


@reverse(LAUNCH_MACRO)
def use_chevrons(unit: Unit) -> None:
    for call in unit.calls(LAUNCH_MACRO):
        if len(call.arguments) < 5 or unit.branches.is_hip_only(call.name.start):
            continue
        kernel, *shape = call.arguments[:5]
        while len(shape) > 2 and unit.code[slice(*shape[-1])] == b"0":
            shape.pop()
        named = unit.source.word_at(kernel.start) == KERNEL_NAME_MACRO and unit.syntax.call(kernel.start)
        if named and named.span == kernel:
            kernel = Span(named.opening + 1, named.closing)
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
