"""Every corpus case gives its goldens byte for byte, and keeps the round-trip laws."""

import shutil

from hipify.project.paths import is_support
from hipify.report.roundtrip import round_trip, write_files
from tests.corpus import CASES, for_each, read_tree

KEYS = {"why", "settings", "compile", "cmake", "runs", "flags", "sources", "nvcc"}
NOT_GOLDEN = ("cuda/", "case.toml", "printed.txt")


def translation_of(case, trip):
    inputs = read_tree(case.folder / "cuda")
    copied = {path: data for path, data in inputs.items() if path not in trip.forward.originals}
    return copied | trip.forward.files


def goldens_of(translation, trip):
    lines = (
        f"{d.path}:{d.line}:{d.column}: {d.severity}: {d.message} [{d.code}]\n"
        for d in trip.forward.diagnostics
    )
    texts = {
        "support.txt": "".join(f"{path}\n" for path in sorted(translation) if is_support(path)).encode(),
        "diagnostics.txt": "".join(lines).encode(),
        "roundtrip.diff": b"".join(difference.diff for difference in trip.lost),
    }
    outputs = {f"hip/{path}": data for path, data in translation.items() if not is_support(path)}
    return outputs | {name: data for name, data in texts.items() if data}


@for_each(CASES)
def test_case(case, request, tmp_path):
    trip = round_trip(case.folder / "cuda", case.settings)
    translation = translation_of(case, trip)
    actual = goldens_of(translation, trip)
    if request.config.getoption("--update"):
        shutil.rmtree(case.folder / "hip", ignore_errors=True)
        for name in ("support.txt", "diagnostics.txt", "roundtrip.diff"):
            (case.folder / name).unlink(missing_ok=True)
        write_files(case.folder, actual)

    stored = read_tree(case.folder)
    expected = {path: data for path, data in stored.items() if not path.startswith(NOT_GOLDEN)}
    assert sorted(actual) == sorted(expected), "run pytest with --update, and read the result"
    for path, data in expected.items():
        assert actual[path].decode("latin-1") == data.decode("latin-1"), path
    assert read_tree(case.write_golden(tmp_path)) == translation
    for law, differences in trip.broken.items():
        assert not differences, f"{law} is broken:\n{differences[0].diff.decode(errors='replace')}"
    assert "internal-error" not in {d.code for d in trip.forward.diagnostics + trip.back.diagnostics}


@for_each(CASES)
def test_case_is_described_and_only_errors_excuse_it_from_building(case):
    assert case.spec["why"]
    assert case.spec.keys() <= KEYS
    if not case.spec.get("compile", True):
        assert b": error: " in (case.folder / "diagnostics.txt").read_bytes()
