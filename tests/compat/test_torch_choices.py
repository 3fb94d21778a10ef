"""What the PyTorch front end makes of an extension's code and flags, and of PyTorch's own tree."""

import subprocess
import sys
import types

import pytest

from hipify.compat.torch import hipify
from hipify.diagnostics import HipifyError

SHUFFLE = "__device__ int f(int x) { return __shfl_xor_sync(~0u, x, 1); }\n"


@pytest.fixture
def translate(make_files, capsys):
    """As `CUDAExtension` does. Gives the translation of `a.cu`, and what was said."""

    def run(text, others=(), **more):
        root = make_files({"a.cu": text, **dict(others)})
        more |= {"is_pytorch_extension": True, "hipify_extra_files_only": True}
        result = hipify(root, output_directory=root, extra_files=["a.cu"], **more)[str(root / "a.cu")]
        return (root / result.hipified_path).read_text(), capsys.readouterr().err

    return run


def for_rocm(text, otherwise=""):
    return f"#ifdef USE_ROCM\n{text}\n#else\n{otherwise}\n#endif\n"


def kernel(condition, then, otherwise=""):
    return f"__global__ void k(int* x) {{\n#if {condition}\n{then}\n#else\n{otherwise}\n#endif\n}}\n"


@pytest.mark.parametrize(
    ("text", "others", "warp"),
    [
        ("", {}, "32"),
        ("__device__ int n() { return warpSize + C10_WARP_SIZE; }\n", {}, "32"),
        (for_rocm("#define DOWN(v) __shfl_down(v, 1)"), {}, "32"),
        (for_rocm("constexpr int n = 64;", "constexpr int n = 32;"), {}, "native"),
        (for_rocm("#define WIDTH warpSize"), {}, "native"),
        (for_rocm("") + "int n() { return at::cuda::warp_size(); }\n", {}, "native"),
        ("#define WARP_SIZE 64\n", {}, "native"),
        ("#include <ATen/native/cuda/block_reduce.cuh>\n", {}, "native"),
        ("", {"another_module.cu": for_rocm("#define N __AMDGCN_WAVEFRONT_SIZE")}, "native"),
        ("", {"src/external/unused.cuh": for_rocm("#define N 64")}, "32"),
        ("", {"env/lib/site-packages/torch/a.h": for_rocm("#define N 64")}, "32"),
        ("", {"hipify.toml": 'warp = "native"'}, "native"),
        (for_rocm("#define N 64"), {"hipify.toml": 'warp = "32"'}, "32"),
    ],
)
def test_the_width_follows_the_code(translate, text, others, warp):
    for _ in range(2):  # What the first run wrote is no sign of a port.
        output, said = translate(text + SHUFFLE, others)
        assert f'hipify: warp = "{warp}"' in said
        assert ("#define HIPIFY_NATIVE_WARP" in output) == (warp == "native")


@pytest.mark.parametrize(
    ("text", "reads"),
    [
        (kernel("__CUDA_ARCH__ >= 600", "*x = 1;"), "reads 700"),
        (kernel("__CUDA_ARCH__ >= 800", "*x = 1;", "*x = 2;"), "reads 700"),
        (kernel("__CUDA_ARCH__ >= 800", "*x = 1;"), "reads 800"),
        (kernel("defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 750", "*x = 0;", "*x = 1;"), "reads 750"),
        (kernel("!defined(__CUDA_ARCH__) || __CUDA_ARCH__ > 800", "*x = 1;", "*x = 0;"), "reads 810"),
        (kernel("__CUDA_ARCH__ >= 500", 'asm("pmevent.unheard.of 1;");', "*x = 1;"), "is undefined"),
        (kernel("defined(__NVCC__)", 'asm("pmevent.unheard.of 1;");', "*x = 1;"), "is undefined"),
        (for_rocm("") + kernel("__CUDA_ARCH__ >= 600", "*x = 1;", "*x = 2;"), "is undefined"),
    ],
)
def test_the_architecture_leaves_each_kernel_its_work(translate, text, reads):
    output, said = translate(text)
    assert f"; __CUDA_ARCH__ {reads}" in said
    assert "error" not in said
    assert (text.splitlines()[-6] in output) == (reads == "is undefined")


def test_a_port_that_leaves_a_kernel_empty_is_told(translate):
    text = for_rocm("") + kernel("__CUDA_ARCH__ >= 700", "*x = 1;")
    assert (
        "a.cu:7:5: error: k is empty where __CUDA_ARCH__ is undefined; use --cuda-arch 700"
        in translate(text)[1]
    )
    output, said = translate(text, {"hipify.toml": "cuda-arch = 700"})
    assert "#if HIPIFY_CUDA_ARCH >= 700" in output and "error" not in said


def test_a_port_keeps_its_tests_and_is_not_blamed_for_what_rocm_skips(translate):
    tests = (
        "#if defined(__NVCC__) || CUDART_VERSION > 1 || __CUDACC_VER_MAJOR__ > 1 || CUSPARSE_VERSION > 1\n"
    )
    absent = "void g() { cudaGetSurfaceObjectResourceDesc_v9(); cuTensorMapEncodeTiled(); }\n"
    query = "int major(cudaDeviceProp p) { cudaGetDeviceProperties(&p, 0); return p.major; }\n"
    output, said = translate(tests + absent + "#endif\n" + for_rocm("", absent) + query)
    assert tests in output and " hipGetDeviceProperties(&p, 0)" in output
    assert "a.cu:" not in said.replace("port at a.cu:", "")
    assert "error" in translate(for_rocm("") + absent)[1]


def test_pytorchs_own_names_stay(translate):
    calls = "void f() { at::cuda::cub::radix_sort_keys(); cuda::cub::unique(); "
    output, said = translate("namespace at::cuda::cub {}\n" + calls + "cub::Sum(); }\n")
    assert "namespace at::cuda::cub {}\n" + calls + "hipcub::Sum(); }" in output
    assert "a.cu:" not in said


def test_pytorchs_warp_size_is_found_behind_a_parameter(translate):
    text = "int n(cudaDeviceProp* p) { return p->warpSize; }\n"
    text += "int m() { return n(at::cuda::getDeviceProperties(0)); }\n"
    assert "return HIPIFY_INSTEAD_OF(32, p->warpSize);" in translate(text)[0]


@pytest.mark.parametrize("option", ["#define HIPBLAS_USE_HIP_HALF", "#undef __HIP_NO_HALF_OPERATORS__"])
def test_a_ports_options_come_before_the_headers_that_we_add(translate, option):
    output, _ = translate(for_rocm(option + "\n#include <hipblas/hipblas.h>") + SHUFFLE)
    assert output.index(option) < output.index("#include")


@pytest.mark.parametrize("warp", ["32", "native"])
def test_an_overload_of_a_shuffle_compiles(translate, tmp_path, hipcc, warp):
    text = """#include <cuda_fp16.h>
struct Half { __half bits; __device__ Half(__half h) : bits(h) {} __device__ operator float() const; };
__device__ Half __shfl_sync(unsigned mask, Half h, int lane) { return __shfl_sync(mask, h.bits, lane); }
__global__ void k(Half* h) { *h = __shfl_sync(-1, __shfl_sync(__activemask(), *h, 0), 0); }
"""
    translate(text, {"hipify.toml": f'warp = "{warp}"'})
    subprocess.run([hipcc, "-fsyntax-only", "--offload-device-only", tmp_path / "a.hip"], check=True)


def test_a_header_may_check_an_arrays_bounds_on_the_device(translate, tmp_path, rocm_7_2):
    header = "#include <array>\n__device__ int pick(std::array<int, 2> pair, int i) { return pair.at(i); }\n"
    translate(
        '#include <cuda_runtime.h>\n#include "pick.cuh"\n__global__ void k() {}\n', {"pick.cuh": header}
    )
    command = [
        rocm_7_2.hipcc,
        "-fsyntax-only",
        "--offload-arch=gfx90a",
        "--offload-device-only",
        tmp_path / "a.hip",
    ]
    subprocess.run(command, env=rocm_7_2.env, check=True)


def test_a_ports_macro_for_what_hip_lacks_does_not_spoil_ours(translate, tmp_path, hipcc):
    store = "__global__ void k(int* p) { __stwb(p, __ldcs(p)); }\n"
    translate(
        for_rocm("#define __stwb(to, value) *to = value") + '#include "store.cuh"\n', {"store.cuh": store}
    )
    subprocess.run([hipcc, "-fsyntax-only", "--offload-device-only", tmp_path / "a.hip"], check=True)


def test_each_module_writes_a_shared_header_alike(translate, tmp_path):
    shared = "#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n"
    tiles = (
        '#include "shared.cuh"\n__device__ void f() { cg::tiled_partition<8>(cg::this_thread_block()); }\n'
    )
    translate('#include "shared.cuh"\n', {"shared.cuh": shared, "other_module.cu": tiles})
    assert "namespace cg = hipify::groups;" in (tmp_path / "shared_hip.cuh").read_text()
    assert not (tmp_path / "other_module.hip").exists()


def test_a_header_that_only_a_flag_leads_to_is_translated(translate):
    output, _ = translate('#include "warps/swap.cuh"\n', {"include/warps/swap.cuh": SHUFFLE})
    assert '#include "include/warps/swap_hip.cuh"' in output


def test_a_bundled_library_that_knows_hip_is_read_where_it_is(translate, tmp_path):
    glm = {
        "cuda/glm/glm.hpp": '#include "ext/_matrix_vectorize.hpp"\n',
        "cuda/glm/ext/_matrix_vectorize.hpp": SHUFFLE,
    }
    _, said = translate('#include "cuda/k.cuh"\n', glm | {"cuda/k.cuh": '#include "glm/glm.hpp"\n'})
    assert '#include "../cuda/glm/glm.hpp"' in (tmp_path / "hip/k.cuh").read_text()
    assert not (tmp_path / "hip/glm").exists() and "warning" not in said


def test_a_bundled_cub_gives_way_to_rocms(translate):
    cub = {"deps/cub/cub.cuh": "#include <cuda.h>\n", "deps/cub/util_type.cuh": ""}
    assert (
        "#include <hipcub/hipcub.hpp>"
        in translate("#include <cub/cub.cuh>\n", cub, header_include_dirs=["deps"])[0]
    )


@pytest.mark.parametrize(
    ("given", "macros", "wanted"),
    [
        (
            {"nvcc": ["-DA=b c", "--expt-extended-lambda", "-U__CUDA_NO_HALF_OPERATORS__"]},
            [],
            {"nvcc": ["-DA=b c", "-U__HIP_NO_HALF_OPERATORS__"]},
        ),
        (
            {
                "nvcc": [
                    "-mllvm",
                    "-amdgpu-early-inline-all=true",
                    "--offload-arch=gfx942",
                    "-ffast-math",
                    "-O3",
                ]
            },
            [],
            None,
        ),
        (["-O2", "-march=native"], [], None),
        ({"cxx": ["-O2"]}, [("WARP_SIZE", "64")], {"cxx": ["-O2"], "nvcc": ["-DHIPIFY_NATIVE_WARP="]}),
    ],
)
def test_the_flags_of_setup(monkeypatch, translate, given, macros, wanted):
    class BuildExtension:
        def build_extensions(self):
            self.seen = self.extensions[0].extra_compile_args

    module = types.SimpleNamespace(
        COMMON_HIPCC_FLAGS=[], IS_HIP_EXTENSION=True, BuildExtension=BuildExtension
    )
    module._write_ninja_file_and_build_library = print
    monkeypatch.setitem(sys.modules, "torch.utils.cpp_extension", module)
    translate("")
    command = BuildExtension()
    command.extensions = [
        types.SimpleNamespace(
            name="a", sources=["a.hip", "b.cpp"], extra_compile_args=given, define_macros=macros
        )
    ]
    command.build_extensions()
    assert command.seen == (wanted or given)


TABLE = "torch/utils/hipify/cuda_to_hip_mappings.py"
VERSION_1 = """raise SystemExit("The table must not be run.")
_NCCL = "<rccl.h>" if _IS_FBCODE else "<rccl/rccl.h>"
MATH_TRANSPILATIONS = OrderedDict([("std::max", ("::max"))])
NAMES = OrderedDict([("cudaFree", ("hipFree", API_RUNTIME)), ("<nccl.h>", (_NCCL, API_RUNTIME)),
                     ("cuComplex", ("rocblas_complex", API_BLAS))])
SPECIAL = OrderedDict([("cuComplex", ("hipComplex", API_SPECIAL))])
PYTORCH_SPECIFIC_MAPPINGS = OrderedDict([("CUDAStream", ("Masquerading", API_PYTORCH)),
    ("c10/cuda/CUDAGuard.h", ("ATen/hip/impl/Masquerading.h", API_PYTORCH))])
CAFFE2 = OrderedDict([("CUDA", ("HIP", API_CAFFE2))])
CUDA_TO_HIP_MAPPINGS = [NAMES, SPECIAL, PYTORCH_SPECIFIC_MAPPINGS, CAFFE2]
"""


def test_pytorchs_own_tree_gets_the_names_of_its_table(make_files, capsys):
    kept = "#if __CUDA_ARCH__ || __NVCC__\n#endif\n"
    kept += "at::cuda::cub::f(cuTensorMapEncodeTiled, my_cudaFree, warpSize);\n"
    text = "#include <nccl.h>\n#include <ATen/cuda/CUDABlas.h>\n"
    text += 'CUDAStream s; cuComplex c = std::max("cudaFree");\n'
    files = {"aten/src/ATen/cuda/a.cu": text + kept + "void f() { k<<<1, 2>>>(3); }\n", TABLE: VERSION_1}
    files |= dict.fromkeys(
        ["aten/src/ATen/cuda/Sparse.h", "c10/cuda/CUDAStream.h", "caffe2/cpu.h"], "CUDAStream(cuComplex);"
    )
    root = make_files(files)
    hipify(root, output_directory=root)
    assert (root / "aten/src/ATen/hip/a.hip").read_text().split("\n", 1)[1] == (
        '#include "hip/hip_runtime.h"\n#include <rccl/rccl.h>\n#include <ATen/hip/HIPBlas.h>\n'
        f'Masquerading s; rocblas_complex c = ::max("hipFree");\n{kept}'
        "void f() { hipLaunchKernelGGL((k), dim3(1), dim3(2), 0, 0, 3); }\n"
    )
    assert (root / "aten/src/ATen/hip/Sparse.h").read_text().endswith("Masquerading(hipComplex);")
    assert (root / "c10/hip/HIPStream.h").read_text().endswith("HIPStream(rocblas_complex);")
    assert not (root / "caffe2/hip").exists()
    assert "a.cu" not in capsys.readouterr().err


def test_version_1_has_its_own_headers_for_extensions(translate):
    output, _ = translate("#include <c10/cuda/CUDAGuard.h>\nCUDAStream s;\n", {TABLE: VERSION_1})
    assert "#include <ATen/hip/impl/Masquerading.h>\nMasquerading s;" in output


def test_todays_table_is_read_whole(make_files, torch_utils):
    code = f"import sys; sys.path.append({str(torch_utils)!r})\n"
    code += "from hipify.hipify_python import PYTORCH_MAP as rows\n"
    code += "print(*rows, sep=' ; '); print(*rows.values(), sep=' ; ')"
    cuda, hip = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    table = (torch_utils / "hipify/cuda_to_hip_mappings.py").read_bytes()
    root = make_files({TABLE: table, "torch/names.py": cuda})
    hipify(root, output_directory=root, extra_files=["torch/names.py"])
    assert (root / "torch/names.py").read_text().split(" ; ") == hip.split(" ; ")


def test_a_broken_table_is_named(make_files):
    root = make_files({TABLE: "NAMES = ["})
    with pytest.raises(HipifyError, match=r"cuda_to_hip_mappings\.py: not valid Python"):
        hipify(root, output_directory=root)
