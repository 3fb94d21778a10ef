"""What a configure script asks of the toolkit folder: CUDA's headers, symbols and pkg-config modules."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator

from hipify.compat.nvcc.toolchain import Toolchain
from hipify.diagnostics import HipifyError
from hipify.flags.libraries import libraries
from hipify.settings import Settings
from hipify.tables.files import read_rows
from hipify.tables.names import name_table

OBJECT = "lib64/hipify_untranslated.o"
_UNTRANSLATED = b"""
#include <stdio.h>
#include <stdlib.h>
__attribute__((weak, visibility("hidden"))) void hipify_untranslated(void) {
  fputs("A function of CUDA was called by code that hipify has not translated.\\n", stderr);
  abort();
}
"""
_PREFIXES = {"cudart": "cuda", "cuda": "cu", "nvToolsExt": "nvtx"}


def untranslated_object(toolchain: Toolchain) -> bytes:
    """What CUDA's symbols lead to. A probe only links them, and translated code does not name them."""
    command = [toolchain.compiler, "-x", "c", "-", "-c", "-fPIC", "-o", "-"]
    done = subprocess.run(command, input=_UNTRANSLATED, capture_output=True, check=False)
    if done.returncode:
        raise HipifyError(f"{toolchain.compiler} cannot compile C: {os.fsdecode(done.stderr).strip()}")
    return done.stdout


def linker_script(name: str, real: str, folder: str, toolchain: Toolchain) -> str:
    """Stands for one of CUDA's libraries, and lets `AC_CHECK_LIB(cudart, cudaMalloc)` succeed."""
    name = name.removesuffix("_static")
    prefix = _PREFIXES.get(name, name)
    functions = (
        row.cuda
        for row in name_table(Settings()).rows()
        if row.kind == "function" and row.hip not in ("", row.cuda)
    )
    symbols = [each for each in functions if each.startswith(prefix) and each[len(prefix) :][:1].isupper()]
    implied = "".join(
        f' AS_NEEDED("{path}")'
        for path in toolchain.implied_libraries([f"-l{libraries()[name].hip}"] if name in libraries() else [])
    )
    if name == "cudart":  # What clang's objects call, and g++ does not link.
        implied += "".join(f' AS_NEEDED("{path}")' for path in filter(None, [toolchain.openmp()]))
        implied += "".join(f' "{path}"' for path in toolchain.builtins())
    provided = "".join(f"PROVIDE({symbol} = hipify_untranslated);\n" for symbol in symbols)
    return f'INPUT("{real}" "{folder}/{OBJECT}"{implied})\n{provided}'


def headers(toolchain: Toolchain, cuda_version: str) -> Iterator[tuple[str, str]]:
    """Under CUDA's names, for test programs that no translation saw."""
    major, minor = map(int, cuda_version.split("."))
    macros = dict.fromkeys(("CUDA_VERSION", "CUDART_VERSION"), str(major * 1000 + minor * 10))
    for row in name_table(Settings()).rows():
        if row.cuda.isidentifier() and row.hip.isidentifier() and row.hip != row.cuda and not row.support:
            macros.setdefault(row.cuda, row.hip)
    yield (
        "hipify_cuda_names.h",
        "#pragma once\n" + "".join(f"#define {old} {new}\n" for old, new in macros.items()),
    )
    for cuda, hip, *_ in read_rows("headers.tsv", 2):
        if (
            cuda.startswith(("cu", "nccl", "nv"))
            and "/" not in cuda
            and os.path.isfile(f"{toolchain.prefix}/include/{hip}")
        ):
            # Some scripts read the version from the text of cuda.h.
            version = f"#define CUDA_VERSION {macros['CUDA_VERSION']}\n"
            yield cuda, f'#include "{hip}"\n#include "hipify_cuda_names.h"\n{version}'


def pkg_config(name: str, cuda_version: str) -> str:
    paths = "prefix=${pcfiledir}/../..\nlibdir=${prefix}/lib64\nincludedir=${prefix}/include\n"
    about = f"Name: {name}\nDescription: ROCm in place of {name}\nVersion: {cuda_version}\n"
    return f"{paths}{about}Libs: -L${{libdir}} -l{name}\nCflags: -I${{includedir}}\n"
