"""What users stored with the release opens whole."""

import json
import subprocess
import sys

import pytest

from hipify import HipifyError, Settings, load_settings, translate_tree
from tests.released.snapshots import fake_rocm, hipify, load, pack, unpack

ROUND_TRIPS = load("round-trips.json.xz")


@pytest.fixture
def stored(tmp_path):
    text = json.dumps(load("stored.json"))
    return json.loads(text.replace("@WORK@", tmp_path.as_posix()).replace("@PYTHON@", sys.executable))


@pytest.fixture
def restore(stored, tmp_path):
    return lambda name: unpack(stored[name], tmp_path / name)


def visible(folder):
    return {path: text for path, text in pack(folder).items() if not path.startswith(".hipify/")}


def sources(files):
    return {path: text for path, text in files.items() if path.endswith((".cu", ".cuh"))}


def test_an_output_folder_is_still_ours_to_update(restore, tmp_path):
    src, out = restore("src"), restore("out")
    (src / "notes.txt").unlink()
    (src / "a.cu").write_text("int main() { return cudaFree(0); }\n")
    (out / "mine.txt").write_text("mine")
    report, fresh = translate_tree(src, out), translate_tree(src, tmp_path / "fresh")
    assert "notes.txt" in report.removed
    assert report.diagnostics == fresh.diagnostics
    assert visible(out) == visible(tmp_path / "fresh") | {"mine.txt": "mine"}


def test_an_edit_in_an_output_folder_is_still_protected(restore):
    src, out = restore("src"), restore("out")
    (out / "a.cu").write_text("edited")
    with pytest.raises(HipifyError, match=r"a\.cu"):
        translate_tree(src, out)
    assert (out / "a.cu").read_text() == "edited"


def test_an_interrupted_run_in_place_is_finished(restore, stored):
    folder = restore("interrupted")
    translate_tree(folder, in_place=True, settings=Settings(rename=True))
    now = visible(folder)
    assert sources(now).keys() == {"lib/b.cuh"}
    assert "hipDeviceReset" in now["a.hip"] and "hip/hip_runtime.h" in now["z.hip"] and "old.hip" in now
    assert "hipify::dp4a" in now["lib/b.cuh"] and "hipify_support/simd.h" in now
    assert all(now[f"{path}.prehip"] == text for path, text in sources(stored["src"]).items())
    assert [path for path in pack(folder) if "staging" in path] == []


def test_another_run_in_place_keeps_the_backups(restore, stored):
    folder = restore("in-place")
    translate_tree(folder, in_place=True)
    now = visible(folder)
    assert all(now[f"{path}.prehip"] == text for path, text in sources(stored["src"]).items())
    assert "hipDeviceReset" in now["a.cu"]


def test_the_perl_command_keeps_its_backup(restore, stored):
    folder = restore("perl")
    hipify("perl -inplace a.cu", folder)
    assert visible(folder)["a.cu.prehip"] == stored["src"]["a.cu"]
    assert "hipDeviceReset" in visible(folder)["a.cu"]


def test_a_baseline_still_knows_its_diagnostics(restore, stored, tmp_path):
    restore("src")
    (tmp_path / "baseline.json").write_text(stored["baseline"])
    assert "0 new, 2 known, 0 gone" in hipify("scan src --baseline baseline.json", tmp_path).stderr


@pytest.mark.parametrize("folder", [".", "python"])
def test_settings_and_maps_mean_the_same(restore, stored, folder):
    loaded = json.loads(json.dumps(load_settings(restore("settings") / folder)._asdict()))
    assert {name: loaded[name] for name in stored["loaded"][folder]} == stored["loaded"][folder]


def test_a_json_report_has_the_same_rows(restore, stored, tmp_path):
    def rows(report):
        places = [
            [found[key] for key in ("path", "line", "severity", "code")] for found in report["diagnostics"]
        ]
        files = [[file[key] for key in ("source", "output", "status", "role")] for file in report["files"]]
        return report["version"], files, [place for place in places if place[2] == "error"]

    restore("src")
    assert rows(json.loads(hipify("translate src -o out --format json", tmp_path).stdout)) == rows(
        stored["report"]
    )


@pytest.mark.skipif(sys.platform == "win32", reason="a toolkit folder holds a shell script")
def test_a_toolkit_folder_still_compiles_and_can_be_renewed(restore, tmp_path):
    def compiler_arguments():
        command = [toolkit / "bin/nvcc", "-c", "a.cu"]
        return subprocess.check_output(command, cwd=restore("out"), text=True).split()

    toolkit, rocm = restore("toolkit"), fake_rocm(tmp_path / "rocm")
    assert "--offload-arch=gfx942" in compiler_arguments()
    hipify("toolkit toolkit --gpu-arch gfx1100", tmp_path, **rocm)
    assert "--offload-arch=gfx1100" in compiler_arguments()


@pytest.mark.parametrize("name", ROUND_TRIPS)
def test_reverse_restores_what_the_release_could_restore(name, tmp_path):
    case = ROUND_TRIPS[name]
    settings = load_settings(unpack({"hipify.toml": case["settings"]}, tmp_path))
    translate_tree(unpack(case["hip"], tmp_path / "hip"), tmp_path / "cuda", settings=settings, reverse=True)
    back = visible(tmp_path / "cuda")
    assert {path: back.get(path) for path in case["cuda"]} == case["cuda"]
