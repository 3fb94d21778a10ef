"""Code that tests a CUDA header's include guard asks for the guard of the header that replaced it.

Before:
    #ifdef CUBLAS_API_H_
    #endif
After: #ifdef HIPBLAS_H
"""

from __future__ import annotations

from collections.abc import Iterator, Set

from hipify.edits import Span
from hipify.rewrite import Phase, Unit, forward, reverse
from hipify.rewrite.apis import ApiUse
from hipify.tables.macros import guard_sources, guard_table


def _tests(unit: Unit, guards: Set[bytes]) -> Iterator[tuple[bytes, int]]:
    return ((word, offset) for word, offset in unit.uses_of(guards) if unit.source.directive_at(offset))


@forward(*guard_table(), phase=Phase.CLAIM)
def translate_guards(unit: Unit) -> None:
    for word, offset in _tests(unit, guard_table().keys()):
        unit.rename(offset, guard_table()[word])


@reverse(phase=Phase.CLAIM)
def restore_guards(unit: Unit) -> None:
    for word, offset in _tests(unit, guard_sources().keys()):
        by_library = guard_sources()[word]
        branch = unit.source.conditionals.branch_at(offset)
        # The runtime's header and the driver's became one, so the code behind the test decides.
        library = ApiUse(unit).library_in(Span(branch.start, branch.end)) if branch else ""
        unit.rename(offset, by_library.get(library) or next(iter(by_library.values())))
