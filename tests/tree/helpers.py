"""Make trees, read them back, and run the command line."""

import json
import os
import subprocess
import sys
from pathlib import Path

HIPIFY = [sys.executable, "-m", "hipify"]
CUDA = "#include <cuda_runtime.h>\nint reset() { return cudaDeviceReset(); }\n"
HIP = "#include <hip/hip_runtime.h>\nint reset() { return hipDeviceReset(); }\n"
NEEDS_SUPPORT = "#pragma once\n__device__ int first(int x) { return __shfl_sync(0xffffffff, x, 0); }\n"


def write(root, files):
    """A `Path` as the content makes a link."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def read(root):
    """The inverse of `write`, without hipify's own folder."""
    return {
        path.relative_to(root).as_posix(): path.readlink()
        if path.is_symlink()
        else path.read_bytes().decode()
        for path in root.rglob("*")
        if ".hipify" not in path.parts and (path.is_symlink() or path.is_file())
    }


def codes(report):
    """The errors and warnings."""
    return [(found.path, found.code) for found in report.diagnostics if found.severity != "note"]


def run(*arguments, status=0, **how):
    done = subprocess.run([*HIPIFY, *map(os.fspath, arguments)], capture_output=True, timeout=300, **how)
    assert b"Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def run_json(*arguments, **how):
    return json.loads(run(*arguments, "--format", "json", **how).stdout)
