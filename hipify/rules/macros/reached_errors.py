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

from hipify.cpp.branches import HIP_COMPILER_MACROS, chain_words
from hipify.rewrite import Unit, forward
from hipify.tables.macros import stated_names


@forward(b"error")
def report_errors(unit: Unit) -> None:
    source, graph = unit.source, unit.context.graph
    is_read = unit.is_compiled_by_nvcc and not (graph and graph.is_optional(source.path))
    for directive in (each for each in source.directives if each.keyword == b"error"):
        words = {word for arm in source.conditionals.around(directive.start) for word in chain_words(arm)}
        # A test of a stated value is reported where it stands, with the setting that changes it.
        is_ours = words and words.isdisjoint(stated_names())
        is_ours = is_ours and (is_read or any(_names_the_compiler(unit, word) for word in words))
        if is_ours and unit.preprocessor.is_compiled_for(directive.start, device=True):
            unit.report(directive.start, "error-reached", "a HIP build stops at this #error")


def _names_the_compiler(unit: Unit, word: bytes) -> bool:
    """The project defines it otherwise for HIP, so the test held under nvcc, whoever includes this file."""
    model = unit.model
    definitions = model.declarations(word) if unit.preprocessor.is_macro(word) else []
    arms = (
        arm for each in definitions for arm in model.file_of(each).source.conditionals.around(each.offset)
    )
    return any(b"__NVCC__" in words and words & HIP_COMPILER_MACROS for words in map(chain_words, arms))
