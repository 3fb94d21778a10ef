"""All the support headers compile together: for each GPU, with ROCm 7.2, and with no ROCm at all."""

import subprocess

import pytest

from hipify.settings import Settings
from hipify.support import support_files
from hipify.tables.headers import SUPPORT_PREFIX, header_table
from tests.support_headers import HEADERS, INCLUDE_FLAGS

OF_WARPS = [name for name in HEADERS if name.startswith(("warp", "groups"))]
# Templates are checked only when they are used, and instructions only when code is generated.
KERNEL = """
namespace cg = hipify::groups;
__global__ void kernel(double* reals, int* words) {
  int same;
  const auto voters = hipify_ballot_sync(~0u, *words) & hipify_match_any_sync(~0u, *reals);
  hipify_match_all_sync(voters, *words, &same);
  hipify_syncwarp();
  *words = hipify_shfl_sync(~0u, *words, __ffs(voters)) + hipify_reduce_add_sync(voters, same);
  const auto tile = cg::tiled_partition<128>(cg::this_thread_block());
  *reals = cg::reduce(tile, *reals, cg::plus<double>()) + cg::exclusive_scan(tile, *reals);
  cg::memcpy_async(cg::labeled_partition(cg::coalesced_threads(), *words), words, words + 8, 16);
  cg::memcpy_async(tile, words, words + 8, hipify::aligned_size_t<16>(32));
  cg::this_grid().sync();
}
"""


def including(headers):
    return "".join(f'#include "{name}"\n' for name in headers)


def run(*command, source):
    command = [*command, *INCLUDE_FLAGS, "/dev/stdin"]  # AMD's hipcc drops the target when the input is "-".
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def device_code(hipcc, target, *flags, source):
    options = ["-O1", "-Wall", "-Werror", "--cuda-device-only", f"--offload-arch={target}"]
    return run(hipcc, *options, *flags, "-S", "-o", "-", "-x", "hip", source=source)


@pytest.mark.parametrize("target", ["gfx908", "gfx90a", "gfx942", "gfx1100"])
def test_headers_compile_for(target, hipcc):
    assert "ds_bpermute_b32" in device_code(hipcc, target, source=including(HEADERS) + KERNEL)


def test_headers_compile_for_the_host_in_the_opposite_order_as_cxx14(hipcc):
    """All but span and what is built on it, which need C++17."""
    older = [name for name in HEADERS if "std_span.h" not in support_files([name], Settings())]
    source = including(reversed(older)) + KERNEL
    flags = ["-D__HIP_NO_HALF_OPERATORS__=1", "-D__HIP_NO_HALF_CONVERSIONS__=1"]  # As PyTorch builds.
    run(hipcc, *flags, "-std=c++14", "--cuda-host-only", "-fsyntax-only", "-x", "hip", source=source)


def test_headers_compile_with_native_warps(hipcc):
    source = including(OF_WARPS) + KERNEL + "static_assert(hipify::warp_size == 64);"
    assert "ds_bpermute_b32" in device_code(hipcc, "gfx90a", "-DHIPIFY_NATIVE_WARP", source=source)


def test_headers_compile_with_rocm_7_2(rocm_7_2):
    source = including(HEADERS) + KERNEL + "static_assert(HIP_VERSION_MAJOR == 7);"
    quiet = "-Wno-unused-command-line-argument"  # hipcc adds the linker's flags to -S.
    assert "ds_bpermute_b32" in device_code(rocm_7_2.hipcc, "gfx90a", quiet, source=source)


@pytest.mark.parametrize(("compiler", "language"), [("gcc", "c"), ("g++", "c++")])
def test_headers_are_harmless_without_rocm(compiler, language, need):
    """One that replaces an include of CUDA's is left out, because that needed the toolkit too."""
    added = [name for name in HEADERS if not header_table(Settings()).sources(SUPPORT_PREFIX + name)]
    run(need(compiler), "-Wall", "-Werror", "-fsyntax-only", "-x", language, source=including(added))


def test_a_variable_that_one_lane_sets_is_still_set_by_one_lane(hipcc):
    """Were passing it undefined behaviour, clang would drop the test and let every lane add."""
    source = """#include "warp_intrinsics.h"
    __global__ void kernel(int* counter) {
      int first;
      if (threadIdx.x == 7) first = atomicAdd(counter, 1);
      counter[1] = hipify_shfl_sync(~0u, first, 7);
    }"""
    assert "icmp eq i32" in device_code(hipcc, "gfx90a", "-O3", "-w", "-emit-llvm", source=source)
