"""Report an `#error` that HIP's compiler is sure to reach, as where a CUDA back end insists on nvcc.

Before:
    #if defined(__NVCC__)
    #define COMPILER 1
    #elif defined(__HIP__)
    #define COMPILER 2
    #endif
    #if COMPILER != 1
    #error "needs nvcc"
    #endif
Reports: error-reached
"""

from __future__ import annotations

from hipify.cpp.branches import chain_words
from hipify.rewrite import Unit, forward
from hipify.tables.macros import stated_names


@forward(b"error")
def report_errors(unit: Unit) -> None:
    source, graph = unit.source, unit.context.graph
    if not unit.is_compiled_by_nvcc or (graph and graph.is_optional(source.path)):
        return
    for directive in (each for each in source.directives if each.keyword == b"error"):
        words = {word for arm in source.conditionals.around(directive.start) for word in chain_words(arm)}
        # A test of a stated value is reported where it stands, with the setting that changes it.
        is_ours = words and words.isdisjoint(stated_names())
        if is_ours and unit.preprocessor.is_compiled_for(directive.start, device=True):
            unit.report(directive.start, "error-reached", "a HIP build stops at this #error")
