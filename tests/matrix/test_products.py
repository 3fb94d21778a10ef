"""Each shape and type, translated and run in the emulator, gives what an NVIDIA GPU gave."""

import shutil

import pytest

import hipify
from hipify.ptx.table import find_form, forms
from tests.conftest import find_toolchain
from tests.device_code.ptx_probes import MATRIX_HEADERS
from tests.emulator.running import build, emulate, output_of
from tests.matrix import scenes
from tests.matrix.probes import PROGRAMS, source
from tests.matrix.record import FOLDER, recorded
from tests.support_headers import write_headers

# One unit in the last place of 1. No input reaches 1, so no sum reaches k + 1.
EPSILON = {"f16": 2**-10, "f32": 2**-23, "f64": 2**-52}


def translated(probes, folder):
    (folder / "cuda").mkdir()
    shutil.copy(FOLDER / "driver.h", folder / "cuda")
    (folder / "cuda/probes.cu").write_text(source(probes))
    result = hipify.translate_tree(folder / "cuda", folder / "hip")
    assert [each for each in result.diagnostics if each.severity != "note"] == []
    return folder / "hip/probes.cu"


def agrees(probe, found, expected):
    if isinstance(expected, str):
        return found == expected
    bound = (probe.depth + 1) * EPSILON[probe.types[0]]
    return all(abs(x - y) <= bound for x, y in zip(found, expected, strict=True))


def disagreements(name, main, gpu, release):
    probes, toolchain = PROGRAMS[name], find_toolchain(release)
    program = build(toolchain, main, main.with_suffix(""), [gpu], "-O3")
    done = emulate(toolchain, program, given=scenes.jobs(probes), poison=1, count=1)
    assert done.returncode == 0, done.stderr.decode()
    assert b"cycles of matrix cores" in done.stderr
    found, expected = scenes.results(probes, done.stdout), recorded()[name]
    return {
        (probe.name, scene)
        for probe in probes
        for scene, result in found[probe.name].items()
        if not agrees(probe, result, expected[probe.name][scene])
    }


# The corpus's case pairs each GPU with the other release.
@pytest.mark.parametrize(("gpu", "release"), [("gfx90a", "7.2"), ("gfx942", "6.4"), ("gfx1100", "7.2")])
@pytest.mark.parametrize("name", PROGRAMS)
def test_probes_write_what_cuda_wrote(name, gpu, release, tmp_path):
    main = translated(PROGRAMS[name], tmp_path)
    assert ("wmma_any_layout.h" in main.read_text()) == (name == "by_tile")
    assert disagreements(name, main, gpu, release) == set()


@pytest.mark.parametrize(("left_out", "lanes"), [(None, 0), ("v_mov_b32 v6, %[t2]", 32)])
def test_a_waiting_warp_keeps_every_register(left_out, lanes, rocm_6_4, tmp_path):
    header = write_headers(tmp_path) / "matrix_cdna.h"
    if left_out:
        header.write_text(header.read_text().replace(left_out, ""))
    program = build(rocm_6_4, FOLDER / "waiting_warp.hip", tmp_path / "program", ["gfx90a"], f"-I{tmp_path}")
    assert output_of(rocm_6_4, program).split() == [b"%d" % lanes] * 4


def test_every_form_has_a_probe():
    names = [probe.name for probe in PROGRAMS["by_lane"] if not probe.name.startswith("wmma")]
    probed = {find_form(name)[0].helper for name in names}
    unprobed = {name for name, form in forms().items() if form.support in MATRIX_HEADERS} - probed
    assert unprobed == {"cvt_rna_tf32_f32"}  # The corpus's case has it.


@pytest.mark.parametrize(
    ("written", "helper"),
    [
        ("ldmatrix.aligned.sync.x4.trans.m8n8.shared::cta.b16", "ldmatrix_sync_aligned_m8n8_x4_b16"),
        ("stmatrix.sync.aligned.shared.b16.x2.m8n8", "stmatrix_sync_aligned_m8n8_x2_b16"),
        ("movmatrix.sync.trans.aligned.m8n8.b16", "movmatrix_sync_aligned_m8n8_trans_b16"),
        (
            "mma.sync.aligned.col.row.m8n8k4.f32.f16.f16.f16",
            "mma_sync_aligned_m8n8k4_col_row_f32_f16_f16_f16",
        ),
        (
            "mma.sync.aligned.m8n8k16.row.col.s32.u8.s8.s32.satfinite",
            "mma_sync_aligned_m8n8k16_row_col_s32_u8_s8_s32",
        ),
        ("mma.sync.aligned.m16n8k16.col.row.f32.f16.f16.f32", None),
        ("mma.sp.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", None),
        ("ldmatrix.sync.aligned.m8n8.x4.x2.b16", None),
    ],
)
def test_words_stand_in_any_order_but_for_types_and_layouts(written, helper):
    found = find_form(written)
    assert (found and found[0].helper) == helper
