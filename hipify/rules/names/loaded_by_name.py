"""Report CUDA's libraries and functions that a program looks up by a string, which we leave as it is.

Before: void* driver = dlopen("libcuda.so.1", RTLD_NOW);
Reports: loaded-by-name
"""

from __future__ import annotations

from hipify.rewrite import Unit, forward

_LOADERS = (b"dlopen", b"dlsym", b"LoadLibrary", b"LoadLibraryA", b"LoadLibraryW", b"GetProcAddress")
_LOOKUPS = (b"cuGetProcAddress", b"cudaGetDriverEntryPoint")
_LIBRARIES = (
    b"cuda cudart cublas cublasLt cufft curand cusparse cusolver cudnn nccl nvrtc nvidia-ml nvml".split()
)


def _is_cuda_library(file: bytes) -> bool:
    """Such as libcuda.so.1, nvcuda.dll and cublas64_12.dll."""
    stem, *suffixes = file.split(b".")
    stem = stem.removeprefix(b"lib").partition(b"64")[0]
    is_library = suffixes[:1] in ([b"so"], [b"dll"], [b"dylib"])
    return is_library and (stem in _LIBRARIES or stem.removeprefix(b"nv") in _LIBRARIES)


# A project's own wrapper of dlopen shows by the flags.
@forward(*_LOADERS, *_LOOKUPS, b"RTLD_LAZY", b"RTLD_NOW")
def report_strings(unit: Unit) -> None:
    for inside in unit.source.strings():
        start, name = inside.start - 1, unit.text[slice(*inside)].rpartition(b"/")[2]
        if not unit.is_open(start) or not name.isascii() or b" " in unit.text[slice(*inside)]:
            continue
        row = unit.names.get(name)
        if _is_cuda_library(name):
            unit.report(
                start, "loaded-by-name", f"{name.decode()} is loaded by name, and ROCm does not have it"
            )
        elif row and row.kind == "function" and row.hip != row.cuda:
            instead = f"; ROCm calls it {row.hip}" if row.hip else ""
            unit.report(start, "loaded-by-name", f"{row.cuda} may be looked up by this string{instead}")
