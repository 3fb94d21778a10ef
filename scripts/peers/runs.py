"""Run one translator on its own copy of a tree, and collect what became of each file."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SUFFIXES = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp")
_TORCH_CALL = """
import contextlib, json, os, sys
{imports}
root = sys.argv[1]
with contextlib.redirect_stdout(sys.stderr):
    results = hipify(root, output_directory=root, header_include_dirs=sys.argv[2:], is_pytorch_extension=True)
print(json.dumps({{path: [each.hipified_path, each.status] for path, each in results.items()}}))
"""
CRASHED = "[crashed]"
# One file that it cannot parse would end the whole run, so that is recorded as the file's status.
_PYTORCHS = f"""
sys.path.append(os.environ["TORCH_UTILS"])
from hipify import hipify_python
from hipify.hipify_python import hipify, preprocessor

def survive(root, path, *more):
    try:
        return preprocessor(root, path, *more)
    except Exception:
        result = hipify_python.HipifyResult(hipify_python.CurrentState.DONE, path)
        result.status = "{CRASHED}"
        return result

hipify_python.preprocessor = survive
"""


class Output(NamedTuple):
    name: str
    status: str
    data: bytes


def sources(tree: Path) -> list[str]:
    """Only files in UTF-8, since PyTorch's translator stops at any other."""
    paths = (path for path in tree.rglob("*") if path.suffix in SUFFIXES and path.is_file())
    return sorted(str(path.relative_to(tree)) for path in paths if _is_plain_utf8(path.read_bytes()))


def _is_plain_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="ignore").encode() == data


def copy_sources(tree: Path, copy: Path, skip_rules: list[str]) -> None:
    for name in sources(tree):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(tree / name, copy / name)
    (copy / "hipify.toml").write_text(f"skip-rules = {json.dumps(skip_rules)}\n")


def run_perl(copy: Path, ours: bool, include_dirs: list[str]) -> dict[str, Output]:
    names = sources(copy)
    own = [
        sys.executable,
        "-m",
        "hipify",
        "perl",
        "-config=hipify.toml",
        *(f"-I{each}" for each in include_dirs),
    ]
    command = [*(own if ours else ["hipify-perl"]), "-quiet-warnings", "-inplace", *names]
    subprocess.run(command, cwd=copy, check=True, capture_output=True)
    return {name: Output(name, "", (copy / name).read_bytes()) for name in names}


def run_torch(copy: Path, ours: bool, include_dirs: list[str]) -> dict[str, Output]:
    imports = "from hipify.compat.torch import hipify" if ours else _PYTORCHS
    command = [sys.executable, "-c", _TORCH_CALL.format(imports=imports), str(copy), *include_dirs]
    results = json.loads(subprocess.run(command, cwd=copy, check=True, capture_output=True).stdout)
    return {
        os.path.relpath(source, copy): Output(
            os.path.relpath(output, copy), status, Path(output).read_bytes()
        )
        for source, (output, status) in results.items()
        if output
    }
