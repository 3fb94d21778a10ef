"""clang's flags as nvcc's."""

from collections.abc import Sequence
from functools import cache

from hipify.flags.changes import FlagChange
from hipify.flags.dialect import is_host_only
from hipify.flags.libraries import cuda_library
from hipify.flags.parse import CLANG, Option, parse
from hipify.flags.table import rows

# These choose the target and the link mode, which nvcc is told in other ways.
_WITHOUT_MEANING = ("--offload-arch=", "--hip-link", "--rocm-path=", "--hip-path=")
_DEVICE_ONLY = ("-Xarch_device", "-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "--offload-", "-munsafe-fp-")
_ONLY_BACK = {
    "--offload-compress": "--compress-mode=size",
    "-gline-tables-only": "-lineinfo",
    "-ffp-contract=off": "--fmad=false",
    "-fno-hip-fp32-correctly-rounded-divide-sqrt": "--prec-div=false",
}


@cache
def _inverse() -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Pairs of clang's arguments and nvcc's, the longest first."""
    pairs: list[tuple[tuple[str, ...], tuple[str, ...]]] = [
        ((hip,), (cuda,)) for hip, cuda in _ONLY_BACK.items()
    ]
    for row in rows().values():
        if row.tag == "reversible":
            flag = f"-{row.short}" if len(row.long) == 1 or row.short != row.long else f"--{row.long}"
            joined = f"{flag}={row.when}" if row.when else flag
            pairs.append((tuple(row.hip.split()), (flag, row.when) if row.long == "x" else (joined,)))
    return sorted(pairs, key=lambda pair: -len(pair[0]))


def reverse_flags(args: Sequence[str]) -> list[FlagChange]:
    """The changes that make clang's arguments nvcc's, in order. What needs none gets no entry."""
    changes: list[FlagChange] = []
    for option in parse(args):
        if changes and option.start < changes[-1].stop:
            continue
        change = _from_table(args, option.start) or _reverse_option(option)
        if change:
            changes.append(change)
    return changes


def _from_table(args: Sequence[str], start: int) -> FlagChange | None:
    for hip, cuda in _inverse():
        if tuple(args[start : start + len(hip)]) == hip:
            return FlagChange(start, start + len(hip), cuda)
    return None


def _reverse_option(option: Option) -> FlagChange | None:
    start, stop, values = option.start, option.stop, option.values
    if option.name == "library" and len(values) == 1 and (cuda := cuda_library(values[0])):
        return FlagChange(start, stop, (f"-l{cuda}",))
    if option.name != CLANG:
        return None
    if values[0].startswith(_WITHOUT_MEANING) or values == ("-Xarch_device", "-O3"):
        return FlagChange(start, stop, ())
    if values[0].startswith(_DEVICE_ONLY):
        return FlagChange(
            start, stop, (), "nvcc-flag-dropped", f"`{' '.join(values)}` is dropped: nvcc has none"
        )
    if values[0].startswith("-Wl,"):
        return FlagChange(start, stop, ("-Xlinker=" + values[0].removeprefix("-Wl,"),))
    if values[0] == "-Xarch_host":
        values = values[1:]
    elif is_host_only(values[0]):
        return None  # -Xcompiler would take it away from device code.
    return FlagChange(start, stop, ("-Xcompiler=" + ",".join(v.replace(",", "\\,") for v in values),))
