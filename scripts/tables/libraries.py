"""Which library a CUDA name belongs to, and the spellings that its counterpart may have."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

Respelling = tuple[str, str]


class Library(NamedTuple):
    name: str
    files: str
    """A pattern for the headers that declare it."""
    public: str
    """A pattern for its names. It leaves out internals, and words that a project may use as its own."""
    prefixes: tuple[Respelling, ...]
    """How a name may start in ROCm, the likeliest first."""
    words: tuple[Respelling, ...] = ()
    """Changes further in, each tried alone. Case and underscores need none."""


_HANDLE = ("$", "_t")
_RUNTIME_WORDS = (
    ("DevAttr", "DeviceAttribute"),
    _HANDLE,
    ("_t$", ""),
    ("DevAttr(Max.*)Width$", r"DeviceAttribute\1"),
)
_DRIVER_WORDS = (
    _HANDLE,
    ("_ATTRIBUTE_", "_ATTR_"),
    ("_CTX_SCHED_", "DeviceSchedule"),
    ("_CTX_", "Device"),
    ("_JIT_", "JitOption"),
    ("_MEMHOSTALLOC", "HostMalloc"),
    ("_?(MEM|Mem)(?=HOST|Host)", ""),
    ("_ARRAY3D_", "Array"),
    ("_EXT_SEM_", "ExternalSemaphore"),
    ("_MEM_ALLOC_", "MemAllocation"),
    ("^hipMemAlloc", "hipMalloc"),
    ("^hipMemFree", "hipFree"),
)

LIBRARIES = (
    Library(
        "atomics",
        r".*atomic_functions\.h(pp)?",
        r"atomic[A-Z]\w+",
        (("^", ""),),
    ),
    Library(
        "driver",
        r"cuda(GL|Profiler|Typedefs)?\.h",
        r"(cu[A-Z]|CU[a-z_]|CUDA_|CUGL|CUGPU|PFN_cu|cuuint|cudaError_enu)\w+",
        (("^cu", "hipDrv"), ("^cu", "hipModule"), ("^(cu|CUDA|CU)", "hip")),
        _DRIVER_WORDS,
    ),
    Library(
        "runtime",
        r"cuda_(runtime|runtime_api|device_runtime_api|gl_interop|profiler_api|occupancy|texture_types)\.h"
        r"|(driver|library|texture|surface|device)_(types|functions)\.h|channel_descriptor\.h",
        r"(cuda[A-Z]|CUDA_|CU[a-z]|CUDART_CB|make_cuda|libraryPropertyType)\w*",
        (("^(cuda|CUDA|CU)", "hip"), ("^make_cuda", "make_hip")),
        _RUNTIME_WORDS,
    ),
    Library(
        "device",
        r"crt/(?!host_|common).*|sm_\d+_intrinsics.*|cuda_(fp\d+|bf16|pipeline_primitives|awbarrier_primitives)\.h(pp)?"
        r"|cuComplex\.h|math_constants\.h|vector_(types|functions)\.h(pp)?|(texture|surface)_\w+_functions\.h",
        r"__[a-z]\w*[a-zA-Z0-9]|__NV_(E\d|SAT|NOSAT)\w*|nv_\w+|cu[A-Z]\w+|make_\w+|CUDART_\w+"
        r"|(tex|surf)(\dD|Cubemap)\w*|h2?(tanh|tanh_approx)|\w+4_(16|32)a",
        (
            ("^(__)?nv_", "__hip_"),
            ("^__NV_", "__HIP_"),
            ("^cu", "hip"),
            ("^make_cu", "make_hip"),
            ("^CUDART_", "HIP_"),
            ("^CUDART_", "HIPRT_"),
            ("^", ""),
        ),
    ),
    Library("cublaslt", r"cublasLt\.h", r"(?i)cublas\w+", (("(?i)^cu", "hip"),)),
    Library(
        "cublas",
        r"cublas(_api|_v2|Xt)?\.h",
        r"(?i)cublas\w+",
        ((r"(?i)^cu(\w+?)(?:_v2)?(_64)?$", r"hip\1\2"),),
    ),
    Library(
        "cufft",
        r"cufft(Xt)?\.h|cudalibxt\.h",
        r"(?i)(cufft|cudaLibXt|cudaXt)\w+",
        (("(?i)^cuda", "hip"), ("(?i)^cu", "hip")),
    ),
    Library("curand", r"curand.*", r"(?i)curand\w*", (("(?i)^cu", "hip"),)),
    Library(
        "cusparselt",
        r"cusparseLt\.h",
        r"(?i)cusparse\w+",
        (("(?i)^cu", "hip"), ("(?i)^cusparse", "hipsparseLt")),
    ),
    Library(
        "cusparse",
        r"cusparse\.h",
        r"(?i)cusparse\w+|(bsr|csr|prune)\w*Info(_t)?",
        (("(?i)^cu", "hip"), ("^", "")),
    ),
    Library(
        "cusolver",
        r"cusolver.*",
        r"(?i)cusolver\w+|cudaLibMg\w+|CUDALIBMG\w+|(syevj|gesvdj|csr\w+)Info(Host)?(_t)?",
        (("(?i)^cu", "hip"), ("^", "hipsolver")),
    ),
    Library("cudnn", r"cudnn.*", r"(?i)cudnn\w+", (("(?i)^cudnn", "miopen"),)),
    Library("nccl", r"nccl\.h", r"(?i)nccl\w+", (("^", ""),)),
    Library("nvrtc", r"nvrtc\.h", r"(?i)_?nvrtc\w+", (("(?i)nvrtc", "hiprtc"),)),
    Library("nvtx", r"nvtx3/nvToolsExt\w*\.h", r"(?i)nvtx\w+", (("^nvtx", "roctx"),)),
)

_ROC_SPARSE_WORDS = (
    ("_t$", ""),
    ("X(?=[a-z])", ""),
    (r"X?([SDCZ]?[a-z]+?)(0?)2(Nnz|_[a-z]\w+?)?(Ext)?$", r"\1\2\3"),
    (r"X?([SDCZ]?\w+_bufferSize)Ext$", r"\1"),
    (r"_(SP[A-Z]+)_DEFAULT", r"_\1_ALG_DEFAULT"),
)
_WITHOUT_V2 = r"(?i)^cu(\w+?)(?:_v2)?(?:_t)?(_64)?$"
ROC_LIBRARIES = {
    "cublas": (((_WITHOUT_V2, r"roc\1\2"),), ()),
    "curand": ((("(?i)^cu", "roc"),), (("_t$", ""), (r"(\d)_double$", r"_double\1"))),
    "cusolver": ((("^cusolverDn", "rocsolver"),), ()),
    "cusparse": ((("(?i)^cu", "roc"),), _ROC_SPARSE_WORDS),
}
"""The prefixes and words for AMD's own libraries, which HIP's wrap."""

_NOT_FOR_USERS = re.compile(
    r".*_H(PP)?_*|\w*API(?!_CALL)(_\w+)?|.*_DEPRECATED(_\w+)?_?|__nv_(?!bfloat|fp|cvt|sat|atomic|is_ext).*|__\w*_internal\w*"
    r"|__internal.*|.*_(impl|stub)(_\w+)?|CUDA_VERSION|CUDART_VERSION|CUDART_DEVICE|__\w+Atomic\w+|__cuda\w+|__local_\w+"
    r"|__nv_atomic_(enable_if|triv_cp_helper)|__float_simpl\w+|__(finite|isinf|isnan|signbit)l|.*_(ptsz|internal)"
    r"|NVTX_(DECLSPEC|DYNAMIC|EXPORT|IMPL|INLINE|NULLPTR|\w+_CAST|SET_NAME|VERSIONED)\w*|.*_CPP_VERSION|curand__\w+|.*_QUALIFIERS"
)


def library_of(name: str, file: str) -> Library | None:
    """None for a name that no table lists."""
    library = next((library for library in LIBRARIES if re.fullmatch(library.files, file)), None)
    if library and re.fullmatch(library.public, name) and not _NOT_FOR_USERS.fullmatch(name):
        return library
    return None


def spellings(name: str, library: Library) -> Iterator[str]:
    """What ROCm may call `name`, the likeliest first."""
    starts = [re.sub(old, new, name, count=1) for old, new in library.prefixes if re.search(old, name)]
    yield from starts
    for old, new in library.words:
        yield from (re.sub(old, new, start, count=1) for start in starts if re.search(old, start))
