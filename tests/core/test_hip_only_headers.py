"""A header that only a project's own HIP port includes declares nothing for its CUDA code."""

import pytest

import hipify


@pytest.mark.parametrize(("switch", "call"), [("APP_USE_HIP", "hipify::vsub4"), ("APP_OLD_GPUS", "__vsub4")])
def test_its_stand_ins_do_not_hide_cudas_intrinsics(switch, call, tmp_path):
    source = tmp_path / "cuda"
    source.mkdir()
    stand_in = "__device__ int __vsub4(int a, int b) { return a - b; }\n"
    (source / "port.h").write_text(stand_in)
    (source / "main.cu").write_text(
        f'#ifdef {switch}\n#include "port.h"\n#endif\n__device__ int f(int x) {{ return __vsub4(x, 1); }}\n'
    )
    hipify.translate_tree(source, tmp_path / "hip")
    assert f"return {call}(x, 1)" in (tmp_path / "hip/main.cu").read_text()
    assert stand_in in (tmp_path / "hip/port.h").read_text()
