"""What one file does to the translation of another."""

import pytest

from hipify import Settings
from hipify.report.roundtrip import round_trip


def translated(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    trip = round_trip(folder, Settings())
    assert not any(trip.broken.values())
    codes = [each.code for each in trip.forward.diagnostics if each.severity != "note"]
    return trip.forward.files["main.cu"].decode(), codes


ARCH_TEST = "#if __CUDA_ARCH__ >= 600\nint recent;\n#endif\n"


@pytest.mark.parametrize(
    ("include", "is_translated"),
    [
        ('#ifdef OTHER_GPU\n#include "other.h"\n#endif\n', True),
        ('#if 0\n#include "other.h"\n#endif\n', True),
        ("#ifndef __CUDA_ARCH__\n#define __CUDA_ARCH__ 0\n#endif\n", True),
        ('#include "other.h"\n', False),
    ],
)
def test_a_definition_of_the_architecture_counts_only_if_every_build_reads_it(
    tmp_path, include, is_translated
):
    code, _ = translated(tmp_path, {"other.h": "#define __CUDA_ARCH__ 999\n", "main.cu": include + ARCH_TEST})
    assert ("#if HIPIFY_CUDA_ARCH >= 600" in code) == is_translated


@pytest.mark.parametrize(
    ("arm", "is_translated"),
    [
        ("defined(APP_HIP) && defined(__HIP_DEVICE_COMPILE__)", True),
        ("defined(__HIP_DEVICE_COMPILE__)", False),
    ],
)
def test_an_arm_for_hip_keeps_the_chain_only_if_hip_takes_it(tmp_path, arm, is_translated):
    code, _ = translated(
        tmp_path, {"main.cu": f"#ifdef __CUDA_ARCH__\nint a;\n#elif {arm}\nint b;\n#endif\n"}
    )
    assert ("#ifdef HIPIFY_CUDA_ARCH" in code) == is_translated


@pytest.mark.parametrize(
    ("condition", "is_repeated"),
    [("defined(__HIP_PLATFORM_AMD__)", True), ("1", True), ("defined(FAST)", False)],
)
def test_an_option_of_hips_stays_ahead_of_the_added_includes(tmp_path, condition, is_repeated):
    option = "#define HIP_ENABLE_WARP_SYNC_BUILTINS\n"
    files = {"options.h": f"#if {condition}\n{option}#endif\n", "main.cu": '#include "options.h"\n'}
    code, codes = translated(tmp_path, files)
    assert code.startswith(option + '#include "hip/hip_runtime.h"') == is_repeated
    assert codes == ["option-after-include"] * (not is_repeated)


def test_halves_that_another_files_template_compares_get_the_right_operators(tmp_path):
    files = {
        "range.cuh": "template <class T> __device__ bool at_least(T x, T low) { return x >= low; }\n",
        "main.cu": '#include "range.cuh"\n__device__ bool f(__half a, __half b) { return at_least(a, b); }\n',
    }
    assert "half_operators.h" in translated(tmp_path, files)[0]


def test_a_pasting_macro_that_builds_both_kinds_of_name_is_reported(tmp_path):
    files = {
        "call.h": "#define CALL(name) cuda##name\n",
        "main.cu": '#include "call.h"\nint cudaMine();\nint f() { return CALL(Free)(0) + CALL(Mine)(); }\n',
    }
    assert translated(tmp_path, files)[1] == ["pasted-name"]
