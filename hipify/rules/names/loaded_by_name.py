"""Report CUDA's libraries and functions that a program looks up by a string, which we leave as it is."""

from __future__ import annotations

import re

from hipify.rewrite import Unit, forward

_LOADERS = (b"dlopen", b"dlsym", b"LoadLibrary", b"LoadLibraryA", b"LoadLibraryW", b"GetProcAddress")
_LOOKUPS = (b"cuGetProcAddress", b"cudaGetDriverEntryPoint")
_STRING = rb'"(?:[\w./]*/)?([\w.-]+)"'
_LIBRARY = (
    rb"(?:lib|nv)?(?:cuda|cudart|cublas|cublasLt|cufft|curand|cusparse|cusolver|cudnn|nccl|nvrtc)(?:64\w*)?"
)


@forward(*_LOADERS, *_LOOKUPS)
def report_strings(unit: Unit) -> None:
    for string in re.finditer(_STRING, unit.text):
        start, name = string.start(), string[1]
        if unit.code[start] != ord('"') or not unit.is_open(start):
            continue
        row = unit.names.get(name)
        if re.match(_LIBRARY + rb"\.(?:so|dll|dylib)\b", name):
            unit.report(
                start, "loaded-by-name", f"{name.decode()} is loaded by name, and ROCm does not have it"
            )
        elif row and row.kind == "function" and row.hip != row.cuda:
            instead = f"; ROCm calls it {row.hip}" if row.hip else ""
            unit.report(start, "loaded-by-name", f"{row.cuda} may be looked up by this string{instead}")
