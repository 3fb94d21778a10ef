"""`--in-place` never loses an original."""

import json
from pathlib import Path

import pytest

from hipify import HipifyError, Settings, translate_tree
from tests.tree.helpers import CUDA, HIP, NEEDS_SUPPORT, codes, read, write


def test_only_changed_files_get_a_backup_and_a_rerun_does_nothing(src):
    write(src, {"a.cu": CUDA, "plain.c": "int x;\n", "link.cu": src / "a.cu"})
    (src / "a.cu").chmod(0o640)
    assert translate_tree(src, in_place=True).written == ("a.cu",)
    assert translate_tree(src, in_place=True).written == ()
    assert read(src) == {"a.cu": HIP, "a.cu.prehip": CUDA, "plain.c": "int x;\n", "link.cu": src / "a.cu"}
    assert (src / "a.cu").stat().st_mode & 0o777 == 0o640
    assert not (src / ".hipify").exists()


def test_an_earlier_backup_is_never_replaced(src):
    translate_tree(write(src, {"a.cu": CUDA, "a.cu.prehip": "first"}) / "a.cu", in_place=True)
    assert read(src) == {"a.cu": HIP, "a.cu.prehip": "first", "a.cu.prehip.1": CUDA}


def test_links_follow_a_rename(src):
    write(src, {"a.cu": CUDA, "link.h": Path("a.cu")})
    translate_tree(src, in_place=True, settings=Settings(rename=True))
    assert read(src) == {
        "a.hip": HIP,
        "a.cu.prehip": CUDA,
        "link.h": Path("a.hip"),
        "link.h.prehip": Path("a.cu"),
    }


def test_a_link_out_of_the_tree_is_replaced_and_its_target_untouched(src, tmp_path):
    outside = write(tmp_path / "outside", {"a.cu": CUDA})
    translate_tree(write(src, {"a.cu": outside / "a.cu"}), in_place=True)
    assert read(src) == {"a.cu": HIP, "a.cu.prehip": outside / "a.cu"}
    assert read(outside) == {"a.cu": CUDA}


def test_reverse_removes_our_support_and_backs_up_anything_else_there(src):
    translate_tree(write(src, {"a.cuh": NEEDS_SUPPORT}), in_place=True)
    translate_tree(write(src, {"hipify_support/mine.h": "mine"}), in_place=True, reverse=True)
    translate_tree(src, in_place=True, reverse=True)
    assert sorted(read(src)) == ["a.cuh", "a.cuh.precuda", "a.cuh.prehip", "hipify_support/mine.h.precuda"]


def test_a_journal_cannot_reach_outside(src, tmp_path):
    journal = {"version": 1, "steps": [["missing", "../victim", "", ""]]}
    write(src, {".hipify/journal.json": json.dumps(journal), ".hipify/staging/0": "text"})
    with pytest.raises(HipifyError, match="damaged"):
        translate_tree(src, in_place=True)
    assert not (tmp_path / "victim").exists()


SHIM = {
    "shim.h": "#pragma once\n#include <cuda_runtime.h>\n#define GPU(what) cuda##what\n",
    "grab.cu": '#include "shim.h"\n__global__ void k(int* o) { *o = warpSize; }\n'
    "int f() { return GPU(Free)(0); }\n",
    "bad.cu": "#include <npp.h>\n" + CUDA,
    "link.h": Path("grab.cu"),
}
CHOICES = [Settings(), Settings(warp="native", rename=True), Settings(exclude=("bad.cu",), names={"f": "g"})]


@pytest.mark.parametrize("second", CHOICES)
@pytest.mark.parametrize("first", CHOICES)
def test_a_second_run_gives_what_a_first_would(src, out, first, second):
    translate_tree(write(src, SHIM), in_place=True, settings=first)
    again = translate_tree(src, in_place=True, settings=second)
    assert again.diagnostics == translate_tree(write(out, SHIM), in_place=True, settings=second).diagnostics
    found, fresh = ({k: v for k, v in read(root).items() if ".prehip" not in k} for root in (src, out))
    assert found == fresh
    assert read(src)["grab.cu.prehip"] == SHIM["grab.cu"]


@pytest.mark.parametrize("edited", ["shim.h", "grab.cu"])
def test_a_second_run_keeps_an_edit_and_the_errors_of_the_rest(src, edited):
    first = translate_tree(write(src, SHIM), in_place=True)
    before = read(write(src, {edited: read(src)[edited] + "int mine;\n"}))
    assert {*codes(translate_tree(src, in_place=True))} == {*codes(first), (edited, "already-translated")}
    assert read(src) == before
