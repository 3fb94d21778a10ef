"""Which headers hold each vendor's API, and how libclang has to read them."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from scripts.tables.declarations import Declaration, Declarations, Parameter, read_headers

CUDA_HEADERS = """
    cuda.h cuda_runtime.h cuda_profiler_api.h cudaProfiler.h cuda_gl_interop.h cudaGL.h cudaTypedefs.h
    cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h cuComplex.h math_constants.h
    cuda_pipeline_primitives.h cuda_awbarrier_primitives.h cuda_occupancy.h
    cublas_v2.h cublasXt.h cublasLt.h cufft.h cufftXt.h curand.h curand_kernel.h curand_mtgp32_host.h
    curand_mtgp32dc_p_11213.h cusparse.h cusparseLt.h cusolverDn.h cusolverSp.h cusolverRf.h cusolverMg.h
    cusolverSp_LOWLEVEL_PREVIEW.h cudnn.h nccl.h nvrtc.h
    nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h nvtx3/nvToolsExtCudaRt.h
"""
HIP_HEADERS = """
    hip/hip_runtime.h hip/hip_gl_interop.h hip/amd_detail/amd_hip_gl_interop.h hip/hip_fp16.h hip/hip_bf16.h
    hip/hip_fp8.h hip/hip_fp6.h hip/hip_fp4.h
    hip/hip_complex.h hip/hip_math_constants.h hip/hiprtc.h hip/hip_ext.h
    hipblas/hipblas.h hipblaslt/hipblaslt.h hipfft/hipfft.h hipfft/hipfftXt.h hiprand/hiprand.h
    hiprand/hiprand_kernel.h hiprand/hiprand_mtgp32_host.h rocrand/rocrand_mtgp32_11213.h
    hipsparse/hipsparse.h hipsparselt/hipsparselt.h hipsolver/hipsolver.h rccl/rccl.h
    roctracer/roctx.h miopen/miopen.h
    rocblas/rocblas.h rocsparse/rocsparse.h rocrand/rocrand.h rocrand/rocrand_kernel.h rocsolver/rocsolver.h
"""
CUDA_TEMPLATE_HEADERS = "cuda_runtime.h cub/cub.cuh"
HIP_TEMPLATE_HEADERS = "hip/hip_runtime.h hipcub/hipcub.hpp"

# The translation defines the first three wherever they matter.
HIP_DEFINES = ("HIPBLAS_V2", "HIPBLAS_USE_HIP_HALF", "HIP_ENABLE_WARP_SYNC_BUILTINS", "__HIP_PLATFORM_AMD__")
# Read as plain C++ with nvcc's macros, CUDA's headers show their device functions too.
_CUDA_DEFINES = ("__CUDACC__", "__CUDA_ARCH__=1000", "CUDA_ENABLE_DEPRECATED")


def resource_folder(rocm: Path) -> str:
    """The libclang wheel ships no `stddef.h`, so ROCm's clang lends its own."""
    command = [str(rocm / "llvm/bin/clang++"), "-print-resource-dir"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def read_cuda(folders: list[Path], rocm: Path, headers: str = CUDA_HEADERS) -> Declarations:
    """One toolkit. The first folder that has a header wins."""
    arguments = ["-resource-dir", resource_folder(rocm), *(f"-D{name}" for name in _CUDA_DEFINES)]
    arguments += [f"-I{folder}" for folder in folders]
    return read_headers(headers.split(), arguments, folders)


def read_hip(rocm: Path, headers: str = HIP_HEADERS, newer: Path | None = None) -> Declarations:
    """ROCm's headers as device code sees them, or those in the folder `newer`."""
    include = newer or rocm / "include"
    resources = resource_folder(rocm)
    arguments = ["-xhip", "--cuda-host-only", "-nogpulib", f"--rocm-path={rocm}", "-resource-dir", resources]
    arguments += [f"-I{include}", *(f"-D{name}" for name in HIP_DEFINES)]
    return read_headers(headers.split(), arguments, [include, Path(resources)])


_PXD_FUNCTION = re.compile(r"^cdef [\w *]+?(\w+)\((.*)\)(?: except.*| noexcept)? nogil$", re.M)
_PXD_TYPE = re.compile(
    r"^    (?:ctypedef .*?|cdef (?:struct|union|enum) )(\w+)(?: \"\w+\")?(?::|\[\d+\]|\) ?\(.*)?$", re.M
)
_PXD_MACRO = re.compile(r"^    cdef (?!struct|union|enum).*?(\w+)$", re.M)
_PXD_CONSTANT = re.compile(r"^        (\w+)$", re.M)


def read_bindings(folder: Path) -> Declarations:
    """The declarations in the Cython files of AMD's Python bindings, which follow a ROCm release."""
    found: Declarations = {}
    for path in sorted(folder.glob("*.pxd")):
        text = path.read_text()
        for kind, pattern in (("type", _PXD_TYPE), ("macro", _PXD_MACRO), ("constant", _PXD_CONSTANT)):
            found |= {name: Declaration(name, kind, path.name) for name in pattern.findall(text)}
        for name, inside in _PXD_FUNCTION.findall(text):
            parameters = tuple(Parameter(item, "") for item in inside.split(",") if item)
            found[name] = Declaration(name, "function", path.name, (parameters,))
    return found
