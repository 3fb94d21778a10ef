"""Ask ROCm's compiler whether each target takes what a caller passes to the CUDA function."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from scripts.tables.declarations import Declaration
from scripts.tables.vendors import HIP_DEFINES, HIP_HEADERS

_KEYWORD = re.compile(r"\b(?:struct|enum|union|__restrict)\b ?")
_ERROR = re.compile(
    r"^call(\d+):\d+:\d+: error: .*(?:(?:\n.*note: .*)*?\n.*note: .*?(\d+)\w\w argument)?", re.M
)
# ROCm 7.2 cannot read it together with hip_fp4.h, but for this support header.
_FP6 = Path(__file__).parents[2] / "hipify/support/intrinsics/fp6.h"


class Signature(NamedTuple):
    result: str
    parameters: tuple[str, ...]

    def without_const(self) -> Signature:
        return self._replace(parameters=tuple(re.sub(r"\bconst\b", "", each) for each in self.parameters))

    def translated(self, names: Mapping[str, str]) -> Signature | None:
        """None if one of the types has no counterpart, which is an error of its own."""
        if not all(names.get(word, word) for word in re.findall(r"\w+", " ".join((self[0], *self[1])))):
            return None
        result, *parameters = (
            re.sub(r"\w+", lambda word: names.get(word[0], word[0]), spelled)
            for spelled in (self.result, *self.parameters)
        )
        return Signature(result, tuple(parameters))


def signature(declared: Declaration) -> Signature | None:
    """That of the first overload. None for a template, and for what is no function."""
    if not declared.result:
        return None
    types = (declared.result, *(parameter.type for parameter in declared.overloads[0]))
    result, *parameters = (_KEYWORD.sub("", spelled).strip() for spelled in types)
    return Signature(result, tuple(parameters))


def refused(
    calls: Sequence[tuple[str, Signature]], rocm: Path, headers: Iterable[Path] = ()
) -> dict[int, int]:
    """The calls that do not build, by their place in `calls`, each with the argument at fault or else 0."""
    lines = [f'#include "{path}"' for path in (_FP6, *headers)]
    lines += (f"#if __has_include(<{name}>)\n#include <{name}>\n#endif" for name in HIP_HEADERS.split())
    lines.append("template <class T> using Same = T;")
    lines += (f'#line 1 "call{index}"\n{_caller(index, *call)}' for index, call in enumerate(calls))
    command = [str(rocm / "llvm/bin/clang++"), "-xhip", "--cuda-host-only", "-std=c++17", "-fsyntax-only"]
    command += ["-w", "-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics", f"-I{rocm}/include"]
    command += [*(f"-D{name}" for name in HIP_DEFINES), "-"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
    if failure := re.search(r"^(?!call\d).*error: .*", done.stderr, re.M):
        raise SystemExit(f"cannot compile the headers: {failure[0]}")
    return {int(index): int(argument or 0) for index, argument in _ERROR.findall(done.stderr)}


def _caller(index: int, target: str, types: Signature) -> str:
    parameters = ", ".join(f"Same<{spelled}> a{number}" for number, spelled in enumerate(types.parameters))
    call = f"{target}({', '.join(f'a{number}' for number in range(len(types.parameters)))});"
    body = call if types.result == "void" else f"return {call}"
    return f"inline __host__ __device__ Same<{types.result}> call{index}({parameters}) {{ {body} }}"
