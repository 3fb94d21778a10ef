"""CUdeviceptr is an integer and hipDeviceptr_t a void*, so arithmetic on one goes through its address."""

from __future__ import annotations

import re

from hipify.cpp.old_syntax import walk
from hipify.rewrite import Unit, forward, reverse
from hipify.rewrite.small_edits import support_calls, unwrap
from hipify.rules.host.driver_pointer_edits import ADDRESS, ADDRESS_IN, EITHER, Converter, unparenthesized
from hipify.rules.host.driver_pointer_names import DriverPointers

# Driver calls whose first argument is a device pointer.
_TAKES_POINTERS = (
    rb"cuMem(?:Free\b|setD|cpyHtoD|cpyDtoD|cpy(?:Async)?\b|Map|Unmap|SetAccess|PrefetchAsync|Advise)"
)


@forward()
def convert_arithmetic(unit: Unit) -> None:
    if not unit.sees("driver") and b"CUdeviceptr" not in unit.source.words:
        return
    pointers = DriverPointers(unit)
    converter = Converter(unit, pointers)
    done = 0
    for offset in sorted(pointers.places()):
        if offset >= done or unit.source.directive_at(offset):
            statement = unit.old_syntax.statement_span(offset)
            done = max(done, statement.end)
            for node in walk(unit.old_syntax.parse(*statement)):
                converter.visit(node)
    _report_unknown_operands(unit, converter.places)


def _report_unknown_operands(unit: Unit, converted_lines: set[int]) -> None:
    """Arithmetic where a driver call takes a pointer, on operands that nothing in view declares as one."""
    for match in re.finditer(_TAKES_POINTERS, unit.code):
        call = unit.syntax.call(match.start())
        for span in call.arguments[:1] if call else ():
            has_sign = re.compile(rb"\+|-(?!>)").search(unit.code, *span)
            node = unparenthesized(unit.old_syntax.node(*span)) if has_sign else None
            is_sum = node is not None and node.type == "binary_expression"
            if (
                is_sum
                and unit.source.position(span.start)[0] not in converted_lines
                and not unit.type_of(span)
            ):
                message = (
                    "if an operand here is a CUdeviceptr, this does not compile: its type is not in view"
                )
                unit.report(span.start, "driver-pointer-unknown", message)


@reverse(ADDRESS, ADDRESS_IN, EITHER)
def restore_arithmetic(unit: Unit) -> None:
    for name in (ADDRESS, ADDRESS_IN, EITHER):
        for call in support_calls(unit, name):
            unwrap(unit, call)
