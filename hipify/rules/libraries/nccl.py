"""RCCL keeps NCCL's names but follows it at a distance, and version guards already allow for that."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from hipify.cpp.conditionals import Branch
from hipify.cpp.conditions import Values, evaluate
from hipify.cpp.source import Source
from hipify.diagnostics import Diagnostic
from hipify.rewrite import Phase, Unit, forward, old_survey
from hipify.settings import Version
from hipify.tables.files import read_rows
from hipify.tables.names import parse_version

_VERSION_WORDS = (b"NCCL_VERSION_CODE", b"NCCL_MAJOR", b"NCCL_MINOR")
_VERSION_CALL = rb"NCCL_VERSION\s*\(\s*(\d+)\s*,\s*(\d+)\s*,\s*(\d+)\s*\)"
_FEATURE = "nccl-feature:"
_OLDEST_ROCM = (6, 4)
# Distributions still ship this RCCL beside the HIP of ROCm 6.4.
_LAGGING_RCCL = 21304
_FP8_TYPES = (b"ncclFloat8e4m3", b"ncclFloat8e5m2")


@cache
def _rccl_of(rocm: Version) -> int:
    rows = read_rows("rccl.tsv", 2)
    known = [int(code) for release, code in rows if (parse_version(release) or rocm) <= rocm]
    return max(known, default=int(rows[0][1]))


def _version_code(call: re.Match[bytes]) -> bytes:
    major, minor, patch = map(int, call.groups())
    return b"%d" % (major * (1000 if (major, minor) <= (2, 8) else 10000) + minor * 100 + patch)


def _is_skipped(source: Source, offset: int, rccl: int, undefined: tuple[bytes, ...] = ()) -> bool:
    """A version guard keeps this RCCL from compiling the place."""
    macros: Values = {
        b"NCCL_VERSION_CODE": rccl,
        b"NCCL_MAJOR": rccl // 10000,
        b"NCCL_MINOR": rccl // 100 % 100,
        b"NCCL_PATCH": rccl % 100,
        **dict.fromkeys(undefined),
    }

    def holds(arm: Branch) -> bool | None:
        return evaluate(re.sub(_VERSION_CALL, _version_code, arm.condition), macros)

    for branch in source.conditionals.enclosing(offset):
        earlier = (arm for arm in branch.chain[:64] if arm.start < branch.start)
        is_guard = any(word in arm.condition for arm in branch.chain[:64] for word in macros)
        if is_guard and (holds(branch) is False or any(map(holds, earlier))):
            return True
    return False


@old_survey(*_VERSION_WORDS)
def feature_macros(source: Source) -> Iterator[str]:
    """The project's macros, such as `HAVE_FP8`, that only an NCCL newer than any in ROCm 6.4 switches on."""
    switched_on: dict[bytes, bool] = {}
    for directive in source.directives:
        name, *value = source.code[directive.rest : directive.end].split() or [b""]
        if directive.keyword == b"define" and value != [b"0"]:
            is_newer = _is_skipped(source, directive.start, _rccl_of(_OLDEST_ROCM))
            switched_on[name] = switched_on.get(name, True) and is_newer
    return (_FEATURE + name.decode(errors="replace") for name, is_newer in switched_on.items() if is_newer)


def _is_guarded(unit: Unit, offset: int, rccl: int) -> bool:
    """Feature macros count only for the releases that the survey judged them by."""
    tags = unit.tags if rccl <= _rccl_of(_OLDEST_ROCM) else ()
    features = (tag.removeprefix(_FEATURE).encode() for tag in tags if tag.startswith(_FEATURE))
    return _is_skipped(unit.source, offset, rccl, tuple(features))


@forward(*_FP8_TYPES)
def supply_fp8_types(unit: Unit) -> None:
    for offset in unit.uses(*_FP8_TYPES):
        unit.claim(offset)
        if unit.settings.rocm < (7, 0) and not _is_guarded(unit, offset, _rccl_of(_OLDEST_ROCM)):
            unit.require("nccl_fp8.h")
            unit.report(
                offset, "rccl-version", "before ROCm 7, RCCL reduces fp8 in the FNUZ encoding, not CUDA's"
            )


@forward()
def warn_of_lagging_rccl(unit: Unit) -> None:
    if not unit.sees("nccl") or unit.settings.rocm >= (7, 0):
        return
    rows = (unit.names.get(word) for word in unit.source.words & unit.names.words)
    recent = (row for row in rows if row and row.library == "nccl" and "unproved" in row.flags)
    for word, offset in unit.uses_of({row.cuda.encode() for row in recent if not row.since}):
        if not _is_guarded(unit, offset, _LAGGING_RCCL):
            message = f"{word.decode()} is in AMD's ROCm 6.4, but not in the older RCCL of some distributions"
            unit.report(offset, "rccl-version", message)


@forward(phase=Phase.PROLOGUE)
def excuse_guarded_code(unit: Unit) -> None:
    """Whatever any rule reported under a guard that RCCL does not pass is only a note."""
    if unit.sees("nccl") or not unit.source.words.isdisjoint(_VERSION_WORDS):
        starts = [0, *(match.end() for match in re.finditer(rb"\r\n?|\n", unit.text))]
        unit.diagnostics[:] = [
            _as_note(found) if _is_excused(unit, found, starts[found.line - 1] + found.column - 1) else found
            for found in unit.diagnostics
        ]


def _is_excused(unit: Unit, found: Diagnostic, offset: int) -> bool:
    # The guard knows better than the tables which release adds a name.
    is_about_version = found.code == "needs-newer-rocm" and found.message.lower().startswith("nccl")
    rocm = _OLDEST_ROCM if is_about_version else unit.settings.rocm
    directive = unit.source.directive_at(offset)
    is_weak = directive and unit.code.startswith(b"weak", directive.rest) and directive.keyword == b"pragma"
    return found.severity != "note" and bool(is_weak or _is_guarded(unit, offset, _rccl_of(rocm)))


def _as_note(found: Diagnostic) -> Diagnostic:
    return found._replace(severity="note", message=f"{found.message} (guarded against an older NCCL)")
