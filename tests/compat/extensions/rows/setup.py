from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

from hipify.compat.torch import install

install()

NVCC = [
    "-gencode",
    "arch=compute_80,code=sm_80",
    "--expt-relaxed-constexpr",
    "-Xptxas=-v",
    "-Xcompiler",
    "-DSCALE=2",
]
rows = CUDAExtension("rows", ["csrc/operators.cpp", "csrc/cuda/rows.cu"], extra_compile_args={"nvcc": NVCC})
setup(
    name="rows",
    ext_modules=[rows],
    cmdclass={"build_ext": BuildExtension.with_options(no_python_abi_suffix=True)},
)
