"""ROCm's headers for small floats have a global namespace `internal`. So have hipCUB and many projects, in
their own namespace, and a using-directive for that makes the name ambiguous.

Before:
    using namespace solver;
    #include <cuda_fp8.h>
After: hipify_support/fp8.h

Before:
    #include <cuda_fp8.h>
    namespace solver { namespace internal { int steps; } }
    using namespace solver;
    int f() { return internal::steps; }
After: return solver::internal::steps;
"""

from __future__ import annotations

from hipify.cpp.outline import USING_NAMESPACE
from hipify.facts import Includes
from hipify.rewrite import Unit, forward

# Each CUDA header that leads to one of those, and the support header that includes ROCm's.
_SUPPORT = {"cuda_fp8.h": "fp8.h", "cublasLt.h": "fp8.h", "cuda_fp6.h": "fp6.h", "cuda_fp4.h": "fp4.h"}


def _headers_in_view(unit: Unit) -> set[str]:
    return {support for header, support in _SUPPORT.items() if Includes(header) in unit.facts}


@forward(b"using")
def include_before_directives(unit: Unit) -> None:
    """ROCm's own uses of the name have to be read before any such directive."""
    source, headers = unit.source, _headers_in_view(unit)
    last = max((each.directive.start for each in source.includes), default=0)
    for directive in unit.model.file.outer_declarations(USING_NAMESPACE) if headers else ():
        precedes_an_include = directive.offset < last or unit.context.role != "source"
        is_standard = source.tokens_before(directive.extent.end, 3)[:2] == [b"namespace", b"std"]
        if precedes_an_include and not (is_standard or directive.scope or directive.is_skipped):
            for header in headers:
                unit.require(header)


@forward(b"internal")
def qualify_own_namespace(unit: Unit) -> None:
    source, model = unit.source, unit.model
    for offset in filter(unit.is_open, source.find(b"internal")) if _headers_in_view(unit) else ():
        is_first = source.token_before(offset) not in (b"::", b"namespace") and source.may_be_global(offset)
        found = model.lookup(offset) if is_first and source.name_chain(offset)[1:] else []
        scopes = {each.scope for each in found if each.kind == "namespace"}
        if len(scopes) == 1 and (scope := scopes.pop()) != model.scope_at(offset)[: len(scope)]:
            unit.insert(offset, b"::".join([*scope, b""]))
