"""Record what a release offers and what it stores, for the tests beside this file.

PYTHONPATH=CHECKOUT:tests/released python -P tests/released/record.py

CHECKOUT holds the release: commit 6170e4f for 0.1.0. A release's records are never made again by later code.
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import snapshots
from snapshots import hipify, pack, unpack

import hipify as package
from hipify.compat.perl import options as perl
from hipify.registry import rules
from hipify.tables.diagnostics import catalogue

UNSUPPORTED = "cudaGraphConditionalHandle handle;"
PROJECT = {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.21)\nproject(p CUDA)\nadd_executable(p a.cu z.cu)\n",
    "a.cu": '#include <cuda_runtime.h>\n#include "lib/b.cuh"\nint main() { return cudaDeviceReset(); }\n',
    "lib/b.cuh": "#pragma once\n__device__ int dot(int x) { return __dp4a(x, x, 0); }\n",
    "old.cu": f"{UNSUPPORTED} // caf\xe9\n",
    "z.cu": f"#include <cuda_runtime.h>\n{UNSUPPORTED}\n",
    "notes.txt": "kept\n",
}
SETTINGS = {
    "hipify.toml": """version = 1
rocm = "7.0"
cuda-version = 11.8
cuda_arch = "sm_80"
gpu-architectures = ["gfx942,gfx1100"]
rename = true
atomics = "fast"
warp = "native"
launches = "ggl"
roc = true
miopen = true
line-directives = true
include-dirs = ["lib"]
include = "*.cu"
exclude = ["third_party/"]
ignore = ["link-broken"]
skip-rules = ["base.launches"]
maps = ["map.toml", "map.json"]
names = { mine = "yours" }
headers = { "mine.h" = "yours.h" }
""",
    "map.toml": 'version = 1\n[names]\n"a::b" = "c::d"\n[headers]\n"v/cuda.h" = "v/hip.h"\n',
    "map.json": '{"custom_map": {"old": "new", "old.h": "new.h"}}\n',
    "python/pyproject.toml": "[tool.hipify]\nwarp = 32\nrocm = [7, 2]\n",
}
# Dies just before the third file is moved into the project.
INTERRUPTED = """
import os, sys, hipify
moves = []
def watch(event, arguments):
    if event == "os.rename" and ".hipify" not in str(arguments[1]):
        moves.append(arguments)
        if len(moves) == 3:
            os._exit(0)
sys.addaudithook(watch)
hipify.translate_tree(sys.argv[1], in_place=True, settings=hipify.Settings(rename=True))
"""


def interface(work):
    unpack(PROJECT, work / "src")
    reports = {command: json.loads(hipify(command, work).stdout) for command in snapshots.REPORTS}
    return {
        "options": snapshots.options(),
        "perl": [
            *(f"-{name}" for name in perl._SWITCHES + perl._EXACT_SWITCHES),
            *(f"-{name}=value" for name in perl._WITH_VALUE + perl._EXACT_WITH_VALUE),
        ],
        "codes": sorted(catalogue()),
        "rules": sorted({rule.name for rule in rules(False) + rules(True)}),
        "python": snapshots.python_names(),
        "cmake": snapshots.cmake_functions(hipify("cmake-dir", work).stdout.strip()),
        "json": {command: sorted(snapshots.json_fields(report)) for command, report in reports.items()},
    }


def stored(work):
    for name in ("src", "in-place", "interrupted", "perl"):
        unpack(PROJECT, work / name)
    report = hipify("translate src -o out --format json", work).stdout
    (work / "out/.hipify/last-run.json").unlink(missing_ok=True)  # A cache, which names this machine's paths.
    hipify("translate in-place --in-place", work)
    hipify("perl -inplace a.cu", work / "perl")
    hipify("scan src --baseline baseline.json --update-baseline", work)
    subprocess.run([sys.executable, "-P", "-c", INTERRUPTED, work / "interrupted"], check=True)
    hipify("toolkit toolkit --gpu-arch gfx942", work, **snapshots.fake_rocm(work / "rocm"))
    folder = unpack(SETTINGS, work / "settings")
    records = {
        name: pack(work / name) for name in ("src", "out", "in-place", "interrupted", "perl", "toolkit")
    }
    records |= {
        "baseline": (work / "baseline.json").read_text(),
        "report": json.loads(report),
        "settings": SETTINGS,
        "loaded": {name: package.load_settings(folder / name)._asdict() for name in (".", "python")},
    }
    return json.loads(json.dumps(records).replace(str(work), "@WORK@").replace(sys.executable, "@PYTHON@"))


def round_trips(work):
    """The output of each corpus case, and the files that `reverse` turned back into their sources exactly."""
    corpus, cases = Path(package.__file__).parents[1] / "corpus", {}
    for spec in sorted(corpus.glob("*/*/case.toml")):
        name, table = spec.parent.relative_to(corpus).as_posix(), tomllib.loads(spec.read_text())
        given = table.get("settings", {})
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in given.items())
        if (
            any(isinstance(value, dict) for value in given.values())
            or {"maps", "include-dirs"} & given.keys()
        ):
            continue
        config = unpack({"hipify.toml": "".join(lines)}, work / name) / "hipify.toml"
        settings = package.load_settings(config=str(config))
        package.translate_tree(spec.parent / "hip", work / name / "back", settings=settings, reverse=True)
        back = pack(work / name / "back")
        exact = {path: text for path, text in pack(spec.parent / "cuda").items() if back.get(path) == text}
        cases[name] = {"settings": config.read_text(), "hip": pack(spec.parent / "hip"), "cuda": exact}
    return {name: case for name, case in cases.items() if case["cuda"]}


if __name__ == "__main__":
    snapshots.RELEASE.mkdir(exist_ok=True)
    for name, make in {
        "interface.json": interface,
        "stored.json": stored,
        "round-trips.json.xz": round_trips,
    }.items():
        with tempfile.TemporaryDirectory() as scratch:
            data = json.dumps(make(Path(os.path.realpath(scratch))), indent=1).encode() + b"\n"
        (snapshots.RELEASE / name).write_bytes(lzma.compress(data) if name.endswith(".xz") else data)
