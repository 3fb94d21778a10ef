"""What reaches the output folder, and what a rerun may touch."""

import os
import shutil
from pathlib import Path

import pytest

from hipify import HipifyError, translate_tree
from hipify.output import manifest
from hipify.output.manifest import Manifest, Record
from hipify.output.writer import locked
from hipify.project import disk
from tests.tree.helpers import CUDA, HIP, NEEDS_SUPPORT, codes, read, write


def test_sources_are_translated_and_the_rest_is_copied(translate, src, out):
    (src / "empty").mkdir()
    report = translate({"a b/é.cu": CUDA, "OLD.CU": CUDA, "notes.txt": "cudaFree", "plain.c": "int x;\n"})
    assert read(out) == {"a b/é.cu": HIP, "OLD.CU": HIP, "notes.txt": "cudaFree", "plain.c": "int x;\n"}
    assert (out / "empty").is_dir()
    assert [(file.status, file.role) for file in report.files] == [
        ("translated", "source"),
        ("translated", "source"),
        ("copied", "other"),
        ("unchanged", "source"),
    ]


def test_modes_survive_and_follow_changes(translate, src, out):
    write(src, {"run.sh": "", "a.cu": CUDA})
    for modes in ({"run.sh": 0o755, "a.cu": 0o444}, {"run.sh": 0o700, "a.cu": 0o664}):
        for name, mode in modes.items():
            (src / name).chmod(mode)
        translate()
        assert {name: (out / name).stat().st_mode & 0o777 for name in modes} == modes


def test_a_rerun_writes_only_what_changed(translate, out):
    translate({"a.cu": CUDA, "b.cu": CUDA, "data": "1"})
    before = (out / "a.cu").stat()
    assert translate({"a.cu": CUDA, "b.cu": CUDA + "int b;\n"}).written == ("b.cu",)
    assert (out / "a.cu").stat().st_mtime_ns == before.st_mtime_ns


def test_an_edit_that_keeps_size_and_time_is_seen(translate, src, out, settled):
    translate({"a.cu": HIP + "int a;\n"})
    before = (src / "a.cu").stat()
    write(src, {"a.cu": HIP + "int b;\n"})
    os.utime(src / "a.cu", ns=(before.st_atime_ns, before.st_mtime_ns))
    translate()
    assert read(out) == {"a.cu": HIP + "int b;\n"}


def test_a_rerun_redoes_a_file_whose_header_changed_its_meaning(translate, out, settled):
    translate(
        {
            "a.cu": '#include "own.h"\nint f() { return own::cudaDeviceReset(); }\n',
            "own.h": "namespace own { using ::cudaDeviceReset; }\n",
        }
    )
    assert "hipDeviceReset" in read(out)["a.cu"]
    translate({"own.h": "namespace own { int cudaDeviceReset(); }\n"})
    assert "cudaDeviceReset" in read(out)["a.cu"]


def test_a_rerun_repeats_diagnostics_and_keeps_support(translate, out, settled):
    first = translate({"a.cu": "#include <npp.h>\n", "warp.cuh": NEEDS_SUPPORT})
    files = read(out)
    assert codes(first)
    assert translate() == first._replace(written=())
    assert read(out) == files


@pytest.mark.parametrize(
    "change",
    [
        lambda src, out: write(src, {"new.c": ""}),
        lambda src, out: write(src, {"ignored/seen.h": "int changed;\n"}),
        lambda src, out: write(src, {"ignored/missing.h": ""}),
        lambda src, out: (src / "a.c").chmod(0o700),
        lambda src, out: (src / "link").unlink(),
        lambda src, out: (out / "a.c").unlink(),
        lambda src, out: (out / "empty").rmdir(),
    ],
)
def test_a_rerun_reads_no_source_until_something_changes(translate, src, out, settled, monkeypatch, change):
    (src / "empty").mkdir()
    includes = '#include "ignored/seen.h"\n#include "ignored/missing.h"\n'
    translate({".gitignore": "ignored", "a.c": includes, "ignored/seen.h": "", "link": Path("a.c")})
    with monkeypatch.context() as patch:
        patch.setattr(disk, "read_source", pytest.fail)
        assert translate().written == ()
    change(src, out)
    translate()
    assert (out / "empty").is_dir()
    assert read(out) == read(src)


@pytest.fixture
def settled(monkeypatch):
    """Trust the stamps of files that were just written, as if time had passed."""
    monkeypatch.setattr(disk, "settled_stamp", disk.stamp)


def test_only_our_own_stale_outputs_are_removed(translate, src, out):
    translate({"gone/a.cuh": NEEDS_SUPPORT, "edited.cu": CUDA, "kept.cu": CUDA})
    write(out, {"mine.o": "object", "edited.cu": "by hand"})
    shutil.rmtree(src / "gone")
    (src / "edited.cu").unlink()
    assert codes(translate()) == [("edited.cu", "stale-output-edited")]
    assert sorted(os.listdir(out)) == [".hipify", "edited.cu", "kept.cu", "mine.o"]
    translate(force=True)
    assert read(out) == {"kept.cu": HIP, "mine.o": "object"}


def test_foreign_and_edited_files_stop_the_whole_run_until_forced(translate, out):
    translate({"a.cu": CUDA})
    write(out, {"a.cu": "edited", "b.cu": "foreign"})
    with pytest.raises(HipifyError, match=r"(?s)--force.*a.cu: edited since.*b.cu: not written by"):
        translate({"b.cu": CUDA, "c.cu": CUDA})
    assert read(out) == {"a.cu": "edited", "b.cu": "foreign"}
    translate(force=True)
    assert read(out) == {"a.cu": HIP, "b.cu": HIP, "c.cu": HIP}


def test_a_file_and_a_folder_can_trade_places(translate, src, out):
    translate({"one": "file", "two/deep/a.cu": CUDA})
    (src / "one").unlink()
    shutil.rmtree(src / "two")
    translate({"one/a.cu": CUDA, "two": "file"})
    assert read(out) == {"one/a.cu": HIP, "two": "file"}


def test_even_force_does_not_remove_a_foreign_folder(translate, out):
    write(out, {"a.cu/work": "precious"})
    with pytest.raises(HipifyError, match="a folder stands"):
        translate({"a.cu": CUDA}, force=True)
    assert read(out) == {"a.cu/work": "precious"}


def test_output_inside_the_input_is_not_input(src):
    write(src, {"a.cu": CUDA})
    for name in ("hip", "hip", "other"):
        translate_tree(src, src / name)
        assert read(src / name) == {"a.cu": HIP}


@pytest.mark.parametrize(
    ("output", "message"),
    [(".", "is the input itself"), ("..", "lies inside the output"), ("a.cu", "not a folder")],
)
def test_an_output_that_overlaps_the_input_is_refused(src, output, message):
    write(src, {"a.cu": CUDA})
    with pytest.raises(HipifyError, match=message):
        translate_tree(src, src / output, force=True)
    assert read(src.parent) == {"src/a.cu": CUDA}


def test_links_in_the_output_are_never_written_through(translate, tmp_path, out):
    outside = write(tmp_path / "outside", {"a.cu": "theirs", "b.cu": "theirs"})
    write(out, {"sub": outside, "b.cu": outside / "b.cu"})
    with pytest.raises(HipifyError, match="not written by hipify"):
        translate({"sub/a.cu": CUDA, "b.cu": CUDA})
    translate(force=True)
    assert read(out) == {"sub/a.cu": HIP, "b.cu": HIP}
    assert read(outside) == {"a.cu": "theirs", "b.cu": "theirs"}


@pytest.mark.parametrize("path", ["../outside/a", "{outside}/a", "link/a", "x/../../outside/a"])
def test_a_manifest_cannot_have_anything_outside_removed(translate, tmp_path, out, path):
    outside = write(tmp_path / "outside", {"a": "theirs"})
    write(out, {"link": outside, "x/y": ""})
    with locked(str(out)) as writer:
        manifest.stage(
            writer, Manifest(files={path.format(outside=outside): Record((disk.digest(b"theirs"),))})
        )
        writer.commit()
    translate({"a.cu": CUDA}, force=True)
    assert read(outside) == {"a": "theirs"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: b"[" * 99999,
        lambda data: data.replace(b"a.cu", b"b.cu"),
    ],
)
def test_a_damaged_manifest_is_made_again(translate, out, damage):
    translate({"a.cu": CUDA})
    file = out / ".hipify/manifest.json"
    file.write_bytes(damage(file.read_bytes()))
    assert codes(translate()) == [(".", "manifest-damaged")]
    assert codes(translate({"a.cu": HIP + "int a;\n"})) == []
    assert read(out) == {"a.cu": HIP + "int a;\n"}


def test_a_newer_manifest_is_refused(translate, out):
    write(out, {".hipify/manifest.json": '{"version":2,\n"other":1}'})
    with pytest.raises(HipifyError, match="newer hipify"):
        translate({"a.cu": CUDA})


def test_links_within_the_tree_stay_links(translate, src, out):
    links = {"app/a.cu": Path("../shared/a.cu"), "folder": Path("shared"), "shared/up": Path("..")}
    report = translate({"shared/a.cu": CUDA, "absolute.cu": src / "shared/a.cu", **links})
    assert read(out) == {"shared/a.cu": HIP, "absolute.cu": Path("shared/a.cu"), **links}
    assert codes(report) == []


def test_links_that_loop_dangle_or_leave(translate, tmp_path, out):
    outside = write(tmp_path / "outside", {"a.cu": CUDA})
    broken = {"x.cu": Path("y.cu"), "y.cu": Path("x.cu"), "z.h": Path("missing")}
    report = translate({"a.cu": Path("../outside/a.cu"), "vendor": Path("../outside"), **broken})
    assert read(out) == {"a.cu": HIP, "vendor": outside, **broken}
    assert codes(report) == [("vendor", "link-leaves-tree"), *((name, "link-broken") for name in broken)]
    assert read(outside) == {"a.cu": CUDA}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_left_out_even_when_included(translate, src, out):
    os.mkfifo(src / "pipe.h")
    assert codes(translate({"a.c": '#include "pipe.h"\n'})) == [("pipe.h", "special-file")]
    assert os.listdir(out).count("pipe.h") == 0


def test_an_unreadable_file_keeps_its_old_output_and_the_rest_go_on(translate, out, monkeypatch):
    translate({"a.cu": CUDA})
    read_source = disk.read_source

    def deny(path):
        if path.endswith("a.cu"):
            raise PermissionError(13, "Permission denied")
        return read_source(path)

    monkeypatch.setattr(disk, "read_source", deny)
    assert codes(translate({"a.cu": HIP + "int a;\n", "b.cu": CUDA})) == [("a.cu", "unreadable")]
    assert read(out) == {"a.cu": HIP, "b.cu": HIP}
    monkeypatch.undo()
    translate()
    assert read(out)["a.cu"] == HIP + "int a;\n"


def test_support_goes_where_an_install_takes_it_along(translate, out):
    names = ["src/a.cuh", "include/lib/detail/a.cuh", "two/include/x/a.cuh", "two/include/y/a.cuh"]
    translate(
        dict.fromkeys([*names, "made.cuh.in", "linked.cuh"], NEEDS_SUPPORT)
        | {"l/a.cuh": Path("../linked.cuh")}
    )
    files = read(out)
    folders = {name.rpartition("/")[0] for name in files if "hipify_support" in name}
    assert folders == {"hipify_support", "include/lib/hipify_support", "two/include/hipify_support"}
    for name in names:
        assert '#include "../hipify_support/' in files[name]
    for name in ("made.cuh.in", "linked.cuh"):
        assert "hipify_support" not in files[name]
        assert "#ifndef HIPIFY_" in files[name]


def test_translating_twice_changes_nothing_and_reverse_drops_support(translate, tmp_path, out):
    translate({"a.cuh": NEEDS_SUPPORT, "include/b.cuh": NEEDS_SUPPORT})
    translate_tree(out, tmp_path / "again")
    assert read(tmp_path / "again") == read(out)
    translate_tree(out, tmp_path / "back", reverse=True)
    assert sorted(read(tmp_path / "back")) == ["a.cuh", "include/b.cuh"]
