"""The emulator computes what the host does, says what went wrong, and runs under any command."""

import re
import signal
from pathlib import Path

import pytest

from scripts.count_gemm import has_rocwmma
from tests.emulator.running import GPUS, build, emulate, output_of

PROGRAMS = Path(__file__).parent / "programs"
FAULT, HANG, UNSUPPORTED = 121, 122, 125


def test_a_kernel_computes_what_the_host_does(toolchain, tmp_path):
    source = PROGRAMS / "host_against_kernel.hip"
    program = build(toolchain, source, tmp_path / "program", GPUS, "--offload-compress")
    outputs = {gpu: output_of(toolchain, program, gpu=gpu, poison=1) for gpu in GPUS}
    assert outputs == dict.fromkeys(GPUS, b"0 of 60000 values differ\n")


def test_rocwmma_computes_what_the_host_does(toolchain, tmp_path):
    if not has_rocwmma(toolchain.env):
        pytest.skip("this ROCm lacks rocWMMA's headers")
    program = build(toolchain, PROGRAMS / "rocwmma_products.hip", tmp_path / "program", GPUS)
    outputs = {gpu: output_of(toolchain, program, gpu=gpu, poison=1) for gpu in GPUS}
    assert outputs == dict.fromkeys(GPUS, b"0 sums are wrong\n")


@pytest.fixture(scope="module")
def program(rocm_7_2, tmp_path_factory):
    return build(rocm_7_2, PROGRAMS / "behaviours.hip", tmp_path_factory.mktemp("emulator") / "program", GPUS)


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize(
    ("scene", "status", "cause", "kernel", "instruction"),
    [
        ("host-pointer", FAULT, r"memory fault: \w+ is not the GPU's memory", "store", "global_store"),
        ("past-the-end", FAULT, r"memory fault: \w+ is not allocated", "store", "global_store"),
        ("freed", FAULT, r"memory fault: \w+ is not allocated", "store", "global_store"),
        ("spin", HANG, "hang: no wavefront has ended in 100000 instructions", "spin", ""),
        ("assert", -signal.SIGABRT, "Device-side assertion `value == 0' failed", "insist", "s_trap"),
        ("cube-map", UNSUPPORTED, "unsupported instruction: v_cubeid_f32", "cube_map", "v_cubeid_f32"),
    ],
)
def test_a_stop_names_its_cause_and_place(scene, status, cause, kernel, instruction, gpu, program, rocm_7_2):
    done = emulate(rocm_7_2, program, scene, gpu=gpu, patience="1e5")
    assert done.returncode == status
    assert re.search(f"(?s){cause}.*kernel {kernel}\\(.*instruction `{instruction}", done.stderr.decode())


@pytest.mark.parametrize(("gpu", "wavefronts"), [("gfx90a", 6), ("gfx1100", 12)])
def test_instructions_are_counted_for_each_wavefront(gpu, wavefronts, program, rocm_7_2):
    def count(rounds):
        said = emulate(rocm_7_2, program, "idle", str(rounds), gpu=gpu, count=1).stderr.decode()
        return int(re.fullmatch(r"emulator: 1 launches, (\d+) wavefront instructions\n", said)[1])

    # A round is the s_nop, a subtraction, a comparison and a branch.
    assert count(2000) - count(1000) == 1000 * wavefronts * 4


@pytest.mark.parametrize("gpu", GPUS)
def test_kernels_print_and_allocate(gpu, program, rocm_7_2):
    lines = output_of(rocm_7_2, program, "greet", gpu=gpu).decode().splitlines()
    assert sorted(lines) == [f"a string of more than one word {thread:4} 1.50%" for thread in (5, 69)]


@pytest.mark.parametrize(("gpu", "counter"), [("gfx90a", "wide"), ("gfx942", "wide"), ("gfx1100", "20 bits")])
def test_the_cycle_counter_is_as_wide_as_the_hardwares(gpu, counter, program, rocm_7_2):
    assert output_of(rocm_7_2, program, "clocks", gpu=gpu).decode() == f"{counter}, time passes\n"


def test_a_block_may_wait_for_a_later_one(program, rocm_7_2):
    assert emulate(rocm_7_2, program, "wait").returncode == 0


def test_poison_shows_a_read_of_unwritten_memory(program, rocm_7_2):
    assert [output_of(rocm_7_2, program, "unwritten", poison=on) for on in (0, 1)] == [b"0\n", b"-1\n"]


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"gpu": "gfx803"}, "unsupported GPU: gfx803"), ({"slice": "few"}, "SLICE has to be a number")],
)
def test_a_bad_setting_is_named(setting, message, program, rocm_7_2):
    done = emulate(rocm_7_2, program, "idle", "1", **setting)
    assert done.returncode == UNSUPPORTED
    assert message in done.stderr.decode()


def test_lacks_are_listed_without_running(program, rocm_7_2):
    done = emulate(rocm_7_2, "--lacks", program)
    assert done.returncode == UNSUPPORTED
    assert done.stdout.decode().splitlines() == [f"{program}\t{gpu}\tv_cubeid_f32\t1" for gpu in sorted(GPUS)]
    assert emulate(rocm_7_2, "--lacks", __file__).returncode == 2


def test_ctest_and_make_run_their_tests_in_it(program, rocm_7_2, need, tmp_path):
    tests = [f'add_test({scene} "{program}" {scene})\n' for scene in ("greet", "freed")]
    (tmp_path / "CTestTestfile.cmake").write_text("".join(tests))
    said = emulate(rocm_7_2, need("ctest"), "--test-dir", tmp_path).stdout.decode()
    assert re.findall(r"(greet|freed) \.+\W*(Passed|Failed)", said) == [
        ("greet", "Passed"),
        ("freed", "Failed"),
    ]
    (tmp_path / "Makefile").write_text(f"test:\n\t'{program}' unwritten\n")
    assert output_of(rocm_7_2, need("make"), "-s", "-C", tmp_path, "test") == b"0\n"
