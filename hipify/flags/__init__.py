"""nvcc's flags and CUDA's libraries, as clang's and ROCm's. Pure: arguments in, changes out."""

from hipify.flags.changes import FlagChange, apply_changes
from hipify.flags.forward import translate_flags
from hipify.flags.libraries import Library, cuda_library, hip_library
from hipify.flags.reverse import reverse_flags

__all__ = [
    "FlagChange",
    "Library",
    "apply_changes",
    "cuda_library",
    "hip_library",
    "reverse_flags",
    "translate_flags",
]
