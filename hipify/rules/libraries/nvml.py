"""NVML keeps its names, and a support header answers its common queries. Report the rest.

Before:
    #include <nvml.h>
    void f(nvmlDevice_t gpu) { nvmlDeviceResetGpuLockedClocks(gpu); }
Reports: unsupported-name
"""

from __future__ import annotations

from functools import cache

from hipify.cpp.source import Source
from hipify.rewrite import Unit, forward
from hipify.settings import Settings
from hipify.support import support_files

_NEVER_ANSWERED = b"nvmlDeviceGetCurrentClocksThrottleReasons"
_ROUTE = "AMD SMI (amd_smi/amdsmi.h) does this job, with another API."


@cache
def _supplied() -> frozenset[bytes]:
    return frozenset(Source(b"".join(support_files(["nvml_queries.h"], Settings()).values()), "nvml.h").words)


def _is_nvmls(word: bytes) -> bool:
    return word.startswith(b"NVML_") or (word.startswith(b"nvml") and word[4:5].isupper())


@forward()
def report_other_names(unit: Unit) -> None:
    if not unit.sees("nvml"):
        return
    for word, offset in unit.uses_of(set(filter(_is_nvmls, unit.source.words))):
        name = word.decode(errors="replace")
        if word in _supplied():
            unit.count(name, name, "nvml")
        elif unit.source.is_code(offset) and not _is_the_projects(unit, word):
            unit.count(name, "", "nvml")
            unit.report(offset, "unsupported-name", f"{name} has no counterpart in ROCm. {_ROUTE}")
        if word == _NEVER_ANSWERED:
            unit.report(offset, "signature-differs", f"{name} returns NVML_ERROR_NOT_SUPPORTED. {_ROUTE}")


def _is_the_projects(unit: Unit, word: bytes) -> bool:
    return unit.own.is_declared(word) or unit.preprocessor.is_macro(word)
