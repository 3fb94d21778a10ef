"""A probe is a few lines of CUDA that turn one row of inputs into one word."""

import math
import struct
from pathlib import Path
from typing import NamedTuple

from tests.device_code.inputs import value

FOLDER = Path(__file__).parent
HEADERS = ("cuda_runtime.h", "cuda_bf16.h", "cuda_fp16.h", "cuda/atomic", "cuda_pipeline_primitives.h")


class Probe(NamedTuple):
    name: str
    body: str
    kind: str = ""
    """The floating-point type of the result, if any. All its NaNs count as one."""
    tolerance: float = 0
    """For an approximate result: the error that is allowed, relative to 1 or to the result if larger."""

    def agrees(self, recorded, emulated):
        if recorded == emulated or not self.kind:
            return recorded == emulated
        kind, pair, _ = self.kind.partition("x2")
        lanes = (
            [(recorded & 0xFFFF, emulated & 0xFFFF), (recorded >> 16, emulated >> 16)]
            if pair
            else [(recorded, emulated)]
        )
        return all(a == b or self._is_close(value(a, kind), value(b, kind)) for a, b in lanes)

    def _is_close(self, a, b):
        is_near = self.tolerance and math.isclose(a, b, rel_tol=self.tolerance, abs_tol=self.tolerance)
        return is_near or (math.isnan(a) and math.isnan(b))


def program(probes):
    functions = [
        f"PROBE Word probe_{index}(const Row& in, Cell* cell) {{ {probe.body} }}"
        for index, probe in enumerate(probes)
    ]
    table = ", ".join(f"probe_{index}" for index in range(len(probes)))
    includes = [f"#include <{header}>" for header in HEADERS]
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
