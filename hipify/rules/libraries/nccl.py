"""RCCL keeps NCCL's names but follows it at a distance, and version guards already allow for that.

Before: ncclDataType_t type = ncclFloat8e4m3;
After: hipify_support/nccl_fp8.h
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from hipify.cpp.macros import Macro, tokens
from hipify.cpp.model import Model
from hipify.diagnostics import Diagnostic
from hipify.facts import Fact
from hipify.rewrite import Phase, Unit, forward, survey
from hipify.settings import Version
from hipify.tables.files import read_rows
from hipify.tables.names import parse_version

_VERSION_WORDS = (b"NCCL_VERSION_CODE", b"NCCL_MAJOR", b"NCCL_MINOR")
_VERSION = Macro(
    b"NCCL_VERSION",
    (b"x", b"y", b"z"),
    tuple(tokens(b"((x) * ((x) <= 2 && (y) <= 8 ? 1000 : 10000) + (y) * 100 + (z))")),
)
_OLDEST_ROCM = (6, 4)
# Distributions still ship this RCCL beside the HIP of ROCm 6.4.
_LAGGING_RCCL = 21304
_FP8_TYPES = (b"ncclFloat8e4m3", b"ncclFloat8e5m2")


class NeedsNewerNccl(Fact, frozen=True):
    """A macro of the project, such as `HAVE_FP8`, that needs an NCCL newer than any in ROCm 6.4."""

    macro: str


@cache
def _rccl_of(rocm: Version) -> int:
    rows = read_rows("rccl.tsv", 2)
    known = [int(code) for release, code in rows if (parse_version(release) or rocm) <= rocm]
    return max(known, default=int(rows[0][1]))


def _is_skipped(model: Model, offset: int, rccl: int, undefined: tuple[bytes, ...] = ()) -> bool:
    """A version guard keeps this RCCL from compiling the place."""
    values = dict(
        zip(
            (*_VERSION_WORDS, b"NCCL_PATCH"),
            (rccl, rccl // 10000, rccl // 100 % 100, rccl % 100),
            strict=True,
        )
    )
    return model.preprocessor.is_skipped_given(offset, {**values, **dict.fromkeys(undefined)}, [_VERSION])


@survey(*_VERSION_WORDS)
def feature_macros(model: Model) -> Iterator[Fact]:
    for name, directives in model.source.macro_directives.items():
        found = [macro for each in directives if (macro := model.preprocessor.macro_at(each.start))]
        places = [macro.span.start - 1 for macro in found if macro.body != (b"0",)]
        if places and all(_is_skipped(model, at, _rccl_of(_OLDEST_ROCM)) for at in places):
            yield NeedsNewerNccl(name.decode("latin-1"))


def _is_guarded(unit: Unit, offset: int, rccl: int) -> bool:
    """Feature macros count only for the releases that the survey judged them by."""
    facts = unit.facts if rccl <= _rccl_of(_OLDEST_ROCM) else ()
    features = (fact.macro.encode("latin-1") for fact in facts if isinstance(fact, NeedsNewerNccl))
    return _is_skipped(unit.model, offset, rccl, tuple(features))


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
        unit.diagnostics[:] = [
            _as_note(found)
            if _is_excused(unit, found, unit.source.offset_of(found.line, found.column))
            else found
            for found in unit.diagnostics
        ]


def _is_excused(unit: Unit, found: Diagnostic, offset: int) -> bool:
    # The guard knows better than the tables which release adds a name.
    is_about_version = found.code == "needs-newer-rocm" and found.message.lower().startswith("nccl")
    rocm = _OLDEST_ROCM if is_about_version else unit.settings.rocm
    is_weak = unit.source.pragma_at(offset) == b"weak"
    return found.severity != "note" and (is_weak or _is_guarded(unit, offset, _rccl_of(rocm)))


def _as_note(found: Diagnostic) -> Diagnostic:
    return found._replace(severity="note", message=f"{found.message} (guarded against an older NCCL)")
