"""The rows that every probe is run on: edge values, random ones, and ones that nearly cancel."""

import itertools
import random
import struct

FORMATS = {"f32": (24, 8), "f64": (53, 11), "f16": (11, 5), "bf16": (8, 8)}
COUNTS = [0, 1, 4, 7, 8, 15, 16, 24, 31, 32, 33, 63, 64, 65, 255]


def rows(count):
    """In the order of `Row` in driver.h. A longer list starts with the shorter."""
    chance = random.Random(1)
    return [_row(chance) for _ in range(count)]


def special_rows():
    """Each pair of 16 special values, in every format. The first integer's low byte takes every value."""
    chance, found = random.Random(2), []
    singles, doubles, halves, bfloats = (_specials(*form) for form in FORMATS.values())
    for index, (a, b) in enumerate(itertools.product(range(16), repeat=2)):
        row, c = _row(chance), chance.randrange(16)
        row[0] = row[0] & ~0xFF | index
        row[6:12] = [values[each] for values in (singles, doubles) for each in (a, b, c)]
        row[12:18] = [
            v[low] | v[high] << 16 for v in (halves, bfloats) for low, high in ((a, c), (b, a), (c, b))
        ]
        found.append(row)
    return found


def _specials(digits, exponent_bits):
    """0, 0.5, 1, 2, 3, the largest number and infinity, with each sign; then the least number and NaN."""
    unit, sign = 1 << (digits - 1), 1 << (digits + exponent_bits - 1)
    one, infinity = ((1 << (exponent_bits - 1)) - 1) * unit, sign - unit
    signed = [0, one - unit, one, one + unit, one + unit + unit // 2, infinity - 1, infinity]
    return [*signed, *(each | sign for each in signed), 1, infinity + unit // 2]


def value(bits, kind):
    if kind == "bf16":
        bits, kind = bits << 16, "f32"
    code = {"f16": "<e", "f32": "<f", "f64": "<d"}[kind]
    return struct.unpack(code, bits.to_bytes(8, "little")[: struct.calcsize(code)])[0]


def _row(chance):
    integers = [_integer(chance) for _ in range(4)]
    if chance.random() < 0.15:
        integers[1] = integers[0] ^ chance.choice([0, 0, 0xFF00, 1 << 31])
    counts = [chance.choice(COUNTS) if chance.random() < 0.5 else chance.randrange(34) for _ in range(2)]
    pairs = [
        low | high << 16
        for kind in ("f16", "bf16")
        for low, high in zip(_floats(chance, kind), _floats(chance, kind), strict=True)
    ]
    moderate = [struct.unpack("<I", struct.pack("<f", chance.uniform(-3, 3)))[0] for _ in range(2)]
    return [*integers, *counts, *_floats(chance, "f32"), *_floats(chance, "f64"), *pairs, *moderate]


def _integer(chance):
    width = chance.choice([8, 16, 32, 32, 64])
    top = 1 << (width - 1)
    edges = [0, 1, 2, top - 1, top, top + 1, 2 * top - 1, 2 * top - 2]
    word = 0
    for _ in range(64 // width):
        short = chance.getrandbits(chance.randint(1, width))
        word = word << width | chance.choice([chance.choice(edges), chance.getrandbits(width), short])
    return word


def _floats(chance, kind):
    digits, exponent_bits = FORMATS[kind]
    sign = 1 << (digits + exponent_bits - 1)
    a, b, c = (_float(chance, digits, exponent_bits) | chance.choice([0, sign]) for _ in range(3))
    pick = chance.random()
    if pick < 0.15:
        b = a ^ chance.choice([0, sign, sign | 1])
    elif pick < 0.3 and kind in ("f32", "f64") and abs(product := value(a, kind) * value(b, kind)) < 1e38:
        c = int.from_bytes(struct.pack("<f" if kind == "f32" else "<d", -product), "little")
    return [a, b, c]


def _float(chance, digits, exponent_bits):
    top, bias, width = (1 << exponent_bits) - 1, (1 << (exponent_bits - 1)) - 1, digits - 1
    # Where integers and the narrower formats overflow or turn subnormal.
    limits = [bias + power for power in (7, 8, 15, 16, 31, 32, 63, 64, -14, -24, -25, -126, -149, 127)]
    near_one = bias + chance.randint(-3, 4)
    choices = [0, chance.choice([1, top - 1, top, top]), chance.choice(limits), chance.randint(0, top)]
    exponent = min(max(chance.choice([*choices, near_one, near_one, near_one]), 0), top)
    # Few digits make ties, and a last bit beside them shows a second rounding.
    kept = chance.choice([1, 2, 3, 4, 8, min(11, width), min(24, width)]) % (width + 1)
    few = chance.getrandbits(kept) << (width - kept)
    fractions = [
        0,
        0,
        few,
        few,
        few | 1,
        (1 << width) - 1,
        chance.getrandbits(width),
        chance.getrandbits(width),
    ]
    return exponent << width | chance.choice(fractions)
