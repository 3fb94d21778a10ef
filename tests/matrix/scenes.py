"""The inputs that each probe is run on, and what is kept of its outputs."""

import hashlib
import random
import struct
from functools import cache
from typing import NamedTuple

from tests.matrix.probes import BITS

WARPS, BYTES = 3, 2048
WRITTEN = BYTES * 5 // 2
# The bits of the exponent and of the fraction. A tf32 is given as a whole float.
REALS = {"e4m3": (4, 3), "e5m2": (5, 2), "f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "tf32": (8, 23)}
REALS |= {"f64": (11, 52)}


class Scene(NamedTuple):
    name: str
    values: tuple[str, str, str]
    """For each warp. What a warp of infinities writes is not looked at."""
    taking_part: int = 0b111


SCENES = [
    Scene("small integers", ("small",) * 3),
    Scene("the first warp alone", ("small",) * 3, 0b001),
    Scene("the second warp alone", ("small",) * 3, 0b010),
    Scene("infinities in the first warp", ("infinite", "small", "small")),
    Scene("infinities in the second warp", ("small", "infinite", "small")),
    Scene("random values", ("random",) * 3),
    Scene("random values in the second warp alone", ("random",) * 3, 0b010),
]


def _real(kind, values, draw):
    exponent, fraction = REALS[kind]
    bias, sign = (1 << exponent - 1) - 1, draw(1) << exponent + fraction
    if values == "infinite":  # e4m3 has none, and gets its NaN.
        return sign | (0x7F if kind == "e4m3" else (2 * bias + 1) << fraction)
    if values == "random":  # From 1/16 up to 1.
        return sign | (bias - 1 - draw(2)) << fraction | draw(fraction)
    size = draw(2)
    return sign | (bias + size // 2) << fraction | (size == 3) << fraction - 1 if size else 0


def _integer(kind, values, draw):
    if values == "small":
        return draw(min(BITS[kind], 3))
    # Half of the sums start near a limit, so that they overflow.
    return 2**31 - 128 + draw(8) if kind == "s32" and draw(1) else draw(BITS[kind])


@cache
def _matrix(kind, values, seed):
    draw, element = random.Random(f"{kind} {seed}").getrandbits, _real if kind in REALS else _integer
    elements = (element(kind, values, draw) << at for at in range(0, 8 * BYTES, BITS[kind]))
    return sum(elements).to_bytes(BYTES, "little")


def jobs(probes):
    """What driver.h reads."""
    return b"".join(
        struct.pack("2I", index, scene.taking_part)
        + b"".join(
            _matrix(kind, values, (warp, operand))
            for warp, values in enumerate(scene.values)
            for operand, kind in enumerate(probe.types[1:])
        )
        for index, probe in enumerate(probes)
        for scene in SCENES
    )


def _kept(probe, scene, warps):
    """The numbers where a sum is rounded, and otherwise a digest of all that was written."""
    if "random" not in scene.values or probe.types[0] not in REALS:
        finite = (data for data, values in zip(warps, scene.values, strict=True) if values != "infinite")
        return hashlib.sha1(b"".join(finite)).hexdigest()[:12]
    form = {"f16": "e", "f32": "f", "f64": "d"}[probe.types[0]]
    taking_part = (data for warp, data in enumerate(warps) if scene.taking_part >> warp & 1)
    return [value for data in taking_part for (value,) in struct.iter_unpack(form, data[:BYTES])]


def results(probes, output):
    """By probe and scene, from what driver.h wrote."""
    assert len(output) == len(probes) * len(SCENES) * WARPS * WRITTEN
    pieces = (output[at : at + WRITTEN] for at in range(0, len(output), WRITTEN))
    return {
        probe.name: {
            scene.name: _kept(probe, scene, [next(pieces) for _ in range(WARPS)]) for scene in SCENES
        }
        for probe in probes
    }
