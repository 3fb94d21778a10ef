"""Start device code with the runtime's include, as the older tools do. Projects patch that line as text."""

from __future__ import annotations

import re

from hipify.cpp.source import Source
from hipify.encoding import decode

RUNTIME_LINE = b'#include "hip/hip_runtime.h"'
# Such a macro configures HIP's headers, so it has to stay ahead of them. So has one of our own headers.
_HIP_MACRO = rb"(?m)^[ \t]*#[ \t]*(?:define|undef)[ \t]+_*(?:HIP_|HIPBLAS_|ROCM_|HIPIFY_ARRAY_ON_DEVICE_H)"


def with_runtime_first(original: bytes, translated: bytes, repeat: bool) -> bytes:
    """With `repeat`, a kernel gets the line even if the file includes the runtime further down."""
    decoded = decode(translated)
    text, source = decoded.text, Source(decode(original).text)
    if source.text.startswith(RUNTIME_LINE) or re.search(_HIP_MACRO, text):
        return translated
    newline = re.escape(source.newline)
    # Before code, but not before a directive, the engine leaves an empty line after it.
    added = re.compile(rb"(?m)^%s%s(?:%s)?" % (re.escape(RUNTIME_LINE), newline, newline))
    quoted = sum(include.quoted and _is_runtime(include.name) for include in source.includes)
    if text.count(RUNTIME_LINE) > quoted:
        text = added.sub(b"", text, count=1)
    elif (
        not _has_kernel(source)
        or text.startswith(RUNTIME_LINE)
        or _includes_hip_runtime(source)
        or (not repeat and b"hip/hip_runtime.h" in text)
    ):
        return translated
    return decoded.encode(RUNTIME_LINE + source.newline + text)


def _is_runtime(name: str) -> bool:
    return name in ("cuda.h", "cuda_runtime.h", "hip/hip_runtime.h")


def _includes_hip_runtime(source: Source) -> bool:
    return any(include.name == "hip/hip_runtime.h" for include in source.includes)


def _has_kernel(source: Source) -> bool:
    """Under a condition it does not count: the file may also serve a build that has no GPU."""
    marks = (*source.find(b"__global__"), *source.find(b"__shared__"))
    return any(not source.conditionals.is_conditional(at) and not source.directive_at(at) for at in marks)
