"""A probe is a few lines of CUDA that turn one row of inputs into one word."""

import math
import struct
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tests.device_code.inputs import FORMATS, value

FOLDER = Path(__file__).parent
HEADERS = ("cuda_runtime.h", "cuda_bf16.h", "cuda_fp16.h", "cuda/atomic", "cuda_pipeline_primitives.h")


class Probe(NamedTuple):
    name: str
    body: str
    kind: str = ""
    """The floating-point type of the result, if any. All its NaNs count as one."""
    tolerance: float = 0
    """For an approximate result: the error that is allowed, relative to 1 or to the result if larger."""
    ulps: int = 0
    """For a result of the maths library: how far CUDA's manual lets it be from the true one."""
    floor: float = 0
    """The absolute error that the manual allows instead."""
    skips: Callable[[list[int]], bool] | None = None
    """True for the rows on which the two may differ."""

    def agrees(self, recorded, emulated):
        if recorded == emulated or not self.kind:
            return recorded == emulated
        kind, pair, _ = self.kind.partition("x2")
        width = sum(FORMATS[kind])
        lanes = zip(divmod(recorded, 1 << width), divmod(emulated, 1 << width), strict=True)
        return all(
            a == b or self._is_close(a, b, kind) for a, b in (lanes if pair else [(recorded, emulated)])
        )

    def _is_close(self, recorded, emulated, kind):
        a, b = value(recorded, kind), value(emulated, kind)
        if math.isnan(a) or math.isnan(b):
            return math.isnan(a) and math.isnan(b)
        if self.tolerance:
            return math.isclose(a, b, rel_tol=self.tolerance, abs_tol=self.tolerance)
        # Each side may be that far from the true result. Zeros are exact.
        is_near = abs(recorded - emulated) <= 2 * self.ulps or abs(a - b) <= 2 * self.floor
        return is_near and a != 0 and b != 0


def program(probes, more_headers=()):
    functions = [
        f"PROBE Word probe_{index}(const Row& in, Cell* cell) {{ {probe.body} }}"
        for index, probe in enumerate(probes)
    ]
    table = ", ".join(f"probe_{index}" for index in range(len(probes)))
    includes = [f"#include <{header}>" for header in (*HEADERS, *more_headers)]
    lines = [*includes, '#include "driver.h"', *functions, f"PROBE Probe probes[] = {{{table}}};"]
    return "\n".join([*lines, "int main() { return run_all(probes); }\n"])


def packed(rows):
    return b"".join(struct.pack(f"<{len(row)}Q", *row) for row in rows)


def unpacked(output, probes):
    """The program's output, by probe."""
    words = struct.unpack(f"<{len(output) // 8}Q", output)
    count = len(words) // len(probes)
    return {
        probe.name: list(words[index * count : (index + 1) * count]) for index, probe in enumerate(probes)
    }
