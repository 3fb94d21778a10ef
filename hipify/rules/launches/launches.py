"""Launches stay as they are. Split chevrons are joined, and what a kernel cannot do on AMD is reported.

Before: void run() { fill << <1, 32>> >(p); }
After: fill <<<1, 32>>>(p);

Before: __global__ void outer() { inner<<<1, 32>>>(); }
Reports: device-launch
"""

from __future__ import annotations

from hipify.rewrite import Phase, Unit, forward
from hipify.rewrite.small_edits import kept_between


@forward(phase=Phase.RENAME)
def keep_launches(unit: Unit) -> None:
    for launch in unit.source.launches:
        is_nested = unit.model.runs_on_host(launch.opening.start) is False
        unit.count("<<<>>>", "" if is_nested else "<<<>>>", "runtime")
        if is_nested:
            message = "HIP cannot launch a kernel from device code: launch it from the host"
            unit.report(launch.opening.start, "device-launch", message)
        for span, chevron in ((launch.opening, b"<"), (launch.closing, b">")):
            if span.end - span.start > 3 and unit.is_free(span.start):
                unit.replace(*span, chevron * 3 + kept_between(unit, span))
                unit.report(launch.opening.start, "joined-chevrons", "joined the chevrons of this launch")


@forward(phase=Phase.CLAIM)
def report_device_runtime(unit: Unit) -> None:
    """CUDA's device runtime offers host calls inside kernels. Only kernels that launch others use it."""
    for word in unit.source.present(unit.names.words) if unit.may_have_device_code else ():
        row = unit.names.get(word) if word.startswith(b"cuda") else None
        if row and row.hip and row.library == "runtime" and row.kind == "function":
            for call in (
                () if all(map(unit.model.is_plainly_host, unit.source.find(word))) else unit.calls(word)
            ):
                if unit.model.runs_on_host(call.opening) is False:
                    unit.report(
                        call.name.start,
                        "device-launch",
                        f"HIP cannot call {row.hip} from device code: call it on the host",
                    )
