"""The emulator's HIP runtime is no kinder than ROCm's. The expected answers are read from ROCm's source."""

from pathlib import Path

import pytest

from tests import corpus
from tests.emulator.running import build, emulate, output_of

GPUS = {
    "gfx90a": {"target": "gfx90a:sramecc+:xnack-", "capability": "9.0", "lanes": "64", "images": "1"},
    "gfx942": {"target": "gfx942:sramecc+:xnack-", "capability": "9.4", "lanes": "64", "images": "0"},
    "gfx1100": {"target": "gfx1100", "capability": "11.0", "lanes": "32", "images": "1"},
}
INVALID = "hipErrorInvalidValue"
QUICK_BUILD = ("-Xarch_host", "-O0")
# Unless a test says otherwise, work runs only when the host waits for it.
SETTINGS = {"gpu": "gfx90a", "delay": "1e9"}


@pytest.fixture(scope="module")
def program(toolchain, tmp_path_factory):
    source = Path(__file__).parent / "programs/runtime_calls.hip"
    return build(toolchain, source, tmp_path_factory.mktemp("runtime") / "program", GPUS, *QUICK_BUILD)


@pytest.fixture
def answers(toolchain, program):
    def play(scene, **settings):
        output = output_of(toolchain, program, scene, **SETTINGS | settings).decode()
        return dict(line.split(": ") for line in output.splitlines())

    return play


def test_what_rocm_only_declares_fails(answers):
    assert answers("declared_only") == {
        "create": "hipSuccess",
        "hipCtxSynchronize": "hipErrorNotSupported",
        "after it": "0",
        "hipProfilerStart": "hipErrorNotSupported",
        "primary flags": "hipErrorContextAlreadyInUse",
        "printf limit": "hipErrorUnsupportedLimit",
        "surface attribute": INVALID,
    }


@pytest.mark.parametrize("gpu", GPUS)
def test_properties_are_amds(answers, toolchain, gpu):
    common = {
        "shared": "65536",
        "version": toolchain.release,
        "blocks of 64": "32",
        "with shared memory": "3",
    }
    assert answers("properties", gpu=gpu) == GPUS[gpu] | common


def test_bad_launches_fail_and_only_rocm_7_remembers(answers, toolchain):
    old = toolchain.release == "6.4"
    assert answers("launches") == {
        "large block": INVALID if old else "hipErrorInvalidConfiguration",
        "after another call": "hipSuccess" if old else "hipErrorInvalidConfiguration",
        "asked again": "hipSuccess",
        "beyond the bounds": "hipErrorLaunchFailure",
        "2^33 threads": "hipErrorInvalidConfiguration",
        "shared memory": INVALID,
        "cooperative": "hipErrorCooperativeLaunchTooLarge",
    }


def test_bad_uses_of_memory_fail(answers, toolchain):
    assert answers("memory") == {
        "copy past the end": INVALID,
        "copy with no device": INVALID,
        "fill of the host": INVALID,
        "narrow pitch": "hipErrorInvalidPitchValue",
        "symbol by default": "hipErrorInvalidMemcpyDirection",
        "no symbol": "hipErrorInvalidSymbol",
        "free": "hipSuccess",
        "free again": INVALID,
        "empty managed": INVALID,
        "too much": "hipErrorOutOfMemory",
        "free null in a stream": INVALID if toolchain.release == "6.4" else "hipSuccess",
    }


def test_copies_move_the_right_bytes_and_a_pitched_one_reads_late(answers):
    assert answers("copies") == {"box": "-ab-cd-ef-gh", "linear and pitched": "az", "variables": "36"}


def test_only_the_work_that_the_host_waits_for_is_done(answers):
    assert answers("order") == {"before any wait": "0", "null stream": "12", "event and callback": "246"}


def test_kernels_may_wait_for_each_other_while_the_host_polls(answers):
    assert answers("waits", delay="0") == {"flag": "3"}


def test_graphs_are_captured_by_the_rules_and_launched_again(answers):
    assert answers("graphs") == {
        "not joined": "hipErrorStreamCaptureUnjoined",
        "joined": "hipSuccess",
        "two launches": "1272",
        "allocation": "hipErrorStreamCaptureUnsupported",
        "after it": "hipErrorStreamCaptureInvalidated",
    }


def test_the_default_stream_can_be_the_threads_own(answers):
    assert answers("per_thread") == {"number": "4"}


def test_a_call_that_the_runtime_lacks_stops_the_run_by_name(toolchain, program):
    done = emulate(toolchain, program, "arrays")
    assert done.returncode == 125
    assert b"hipMallocArray" in done.stderr


def test_translations_avoid_what_rocm_only_declares(toolchain, tmp_path):
    source = corpus.named("host/declared-only").write_golden(tmp_path) / "main.cu"
    program = build(toolchain, source, tmp_path / "program", ["gfx90a"], *QUICK_BUILD)
    assert output_of(toolchain, program, **SETTINGS).decode().splitlines() == [
        "unified addressing 1",
        "profiler start 0",
        "cache 0",
        "synchronize 0",
        "value 7",
        "profiler stop 0",
    ]
