"""The include graph, and the roles and facts that follow from it."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hipify import Settings, graphs, translate_tree
from hipify.project.plan import make_plan
from tests.tree.helpers import CUDA, NEEDS_SUPPORT, read, write

CMAKE = "project(x CXX CUDA)\n"


@pytest.mark.parametrize(
    ("include", "files", "expected"),
    [
        ('"x.h"', ["app/x.h", "given/x.h", "x.h"], ["app/x.h"]),
        ("<x.h>", ["app/x.h", "given/x.h", "declared/x.h"], ["given/x.h"]),
        ("<x.h>", ["declared/x.h", "app/near/x.h"], ["declared/x.h"]),
        ("<lib/x.h>", ["far/lib/x.h", "far/mylib/x.h"], ["far/lib/x.h"]),
        ('"x.h"', ["far/x.h", "app/near/x.h"], ["app/near/x.h"]),
        ('"x.h"', ["one/x.h", "two/x.h"], ["one/x.h", "two/x.h"]),
        ('"config.h"', ["cmake/config.h.in"], ["cmake/config.h.in"]),
        ('"config.h"', ["app/config.h.cmake"], ["app/config.h.cmake"]),
        ('"cuda.h"', ["app/cuda.h"], ["app/cuda.h"]),
        ("<cuda.h>", ["given/cuda.h"], ["given/cuda.h"]),
        ('"cuda/tools.h"', ["lib/cuda/tools.h"], ["lib/cuda/tools.h"]),
        ("<cuda.h>", ["app/cuda.h"], []),
        ('"cuda.h"', ["stubs/cuda.h", "app/CUDA.h"], []),
        ("<cub/cub.cuh>", ["vendor/cub/cub.cuh"], []),
        ('"math.h"', ["app/Math.h"], []),
        ("<math.h>", ["lib/math.h"], []),
        ("<png.h>", ["given/Png.h"], []),
        ('"x.h"', ["app/X.h", "given/x.h"], ["given/x.h"]),
        ("<vector>", ["scripts/vector"], []),
    ],
)
def test_which_file_an_include_means(src, include, files, expected):
    write(src, dict.fromkeys(files, ""))
    write(src, {"app/a.cu": f"#include {include}\n", "CMakeLists.txt": "include_directories(declared)\n"})
    assert make_plan(src, Settings(include_dirs=("given",))).includes["app/a.cu"] == expected


def test_a_toolkit_among_the_include_folders_is_not_the_project(translate, tmp_path, out):
    toolkit = write(tmp_path / "toolkit", {"cuda_runtime.h": "int cudaDeviceReset();\n"})
    translate({"a.cu": CUDA}, include_dirs=(str(toolkit),))
    assert "cuda" not in read(out)["a.cu"]


def test_backslashes_and_wrong_case_are_put_right(translate, out):
    translate(
        {
            "app/a.c": '#include "..\\util\\TIMER.H"\n#include "table.DEF"\n',
            "Util/Timer.h": "",
            "app/table.def": CUDA,
        }
    )
    assert read(out)["app/a.c"] == '#include "../Util/Timer.h"\n#include "table.def"\n'
    assert "hipDeviceReset" in read(out)["app/table.def"]


def test_includes_go_through_links(src):
    write(src, {"a.cu": '#include "linked/x.def"\n', "linked": Path("real"), "real/x.def": ""})
    write(src, {"app/b.h": Path("../real/b.h"), "real/b.h": '#include "beside.def"\n', "app/beside.def": ""})
    includes = make_plan(src, Settings()).includes
    assert (includes["a.cu"], includes["real/b.h"]) == (["real/x.def"], ["app/beside.def"])


def test_the_includer_of_a_fragment_supplies_what_it_needs(translate, out):
    body = "x = __shfl_sync(0xffffffff, x, 0);\n"
    translate(
        {
            "a.cu": '__device__ void f(int x) {\n#include "outer.inc"\n}\n',
            "outer.inc": '#include "inner.inc"\n',
            "inner.inc": body,
        }
    )
    files = read(out)
    assert "hipify_support/" in files["a.cu"]
    assert files["outer.inc"] == '#include "inner.inc"\n'
    assert "#include" not in files["inner.inc"]


def test_roles(src):
    targets = "add_executable(x main.cu both.cu marked.cu)\nfile(GLOB g globbed/*.cu)\nadd_library(g ${g})\n"
    included = ["both.cu", "only.cu", "marked.cu", "globbed/g.cu", "program.cu", "table.def"]
    files = dict.fromkeys([*included, "alone.cuh", "made.h.in", "LICENSE", "unused.def"], "")
    files["CMakeLists.txt"] = (
        CMAKE + targets + "set_source_files_properties(marked.cu PROPERTIES HEADER_FILE_ONLY ON)\n"
    )
    files["main.cu"] = "".join(f'#include "{name}"\n' for name in included)
    files |= {"program.cu": "int main() {}\n", "Dense": NEEDS_SUPPORT}
    roles = make_plan(write(src, files), Settings()).roles
    assert {role: [path for path in roles if roles[path] == role] for role in roles.values()} == {
        "build": ["CMakeLists.txt"],
        "source": ["both.cu", "globbed/g.cu", "main.cu", "program.cu"],
        "header": ["Dense", "alone.cuh", "made.h.in", "marked.cu", "only.cu", "table.def"],
        "other": ["LICENSE", "unused.def"],
    }


def test_host_files_are_known_by_what_they_include(src):
    write(src, {"a.cpp": '#include "a.h"\n', "a.h": CUDA, "b.cpp": "#include <thrust/sort.h>\n", "c.cpp": ""})
    found = make_plan(src, Settings()).host_sources()
    assert (found.runtime, found.thrust) == ({"a.cpp", "b.cpp"}, {"b.cpp"})


@given(st.lists(st.sets(st.sampled_from("abcdefg")), min_size=7, max_size=7))
def test_facts_are_those_of_every_translation_unit_that_holds_the_file(successors):
    edges = {node: sorted(found)[:2] for node, found in zip("abcdefg", successors, strict=True)}
    units = {node: {node} for node in edges}
    for _ in edges:
        units = {node: unit.union(*(edges[member] for member in unit)) for node, unit in units.items()}
    facts = graphs.Spread(edges, {node: [node] for node in edges})
    for node in edges:
        assert facts.below(node) == units[node]
        assert facts.around(node) == set().union(*(unit for unit in units.values() if node in unit))


def test_a_chain_of_includes_may_be_deeper_than_pythons_stack():
    edges = {str(number): [str((number + 1) % 20_000)] for number in range(20_000)}
    assert graphs.Spread(edges, {"7": ["seen"]}).around("8") == {"seen"}


def test_reverse_takes_the_driver_from_a_header_that_has_it(translate, out, tmp_path):
    main = '#include <cuda_runtime.h>\n#include "start.h"\ndim3 grid;\nint i = cuCtxPopCurrent(0);\n'
    translate(
        {"main.cpp": main, "start.h": "#ifndef S\n#define S\n#include <cuda.h>\nint s = cuInit(0);\n#endif\n"}
    )
    translate_tree(out, tmp_path / "back", reverse=True)
    assert (tmp_path / "back/main.cpp").read_text() == main


def test_a_copy_of_thrust_gives_way_behind_any_prefix(tmp_path):
    names = ("ext/thrust-1.9/thrust/version.h", "../ext/thrust/system/cuda/vector.h", "solver/thrust/sort.h")
    files = {f"ext/thrust-1.9/thrust/{name}": "" for name in ("version.h", "device_vector.h")}
    write(tmp_path / "in", files | {"a.cu": "".join(f'#include "{name}"\n' for name in names)})
    translate_tree(tmp_path / "in", tmp_path / "out")
    included = (tmp_path / "out/a.cu").read_text().split('"')[1::2]
    assert included[-3:] == ["thrust/version.h", "thrust/system/hip/vector.h", "solver/thrust/sort.h"]


@pytest.mark.parametrize(("sign", "is_kept"), [("HIP/hcc/math_constants.h", True), ("CUDA/Half.h", False)])
def test_a_copy_of_eigen_that_knows_hip_stays_as_it_is(tmp_path, sign, is_kept):
    files = {"ext/eigen3/Eigen/Core": "#pragma once\n" + CUDA, f"ext/eigen3/Eigen/src/Core/arch/{sign}": ""}
    write(tmp_path / "in", files | {"a.cu": '#include "ext/eigen3/Eigen/Core"\n'})
    translate_tree(tmp_path / "in", tmp_path / "out")
    assert (tmp_path / "out/ext/eigen3/Eigen/Core").read_text().endswith(CUDA) == is_kept


def test_the_form_of_a_file_that_a_makefile_links_is_translated_and_its_folder_for_programs_kept(tmp_path):
    files = {"dock.cpp.Cuda": CUDA, "dock.cpp.OpenCL": CUDA, "Makefile.Cuda": "", ".gitignore": "bin/\nobj/"}
    write(tmp_path / "in", files | {"bin/.gitkeep": "", "bin/old": "", "obj/old.o": ""})
    report = translate_tree(tmp_path / "in", tmp_path / "out")
    assert [file.source for file in report.files if file.status == "translated"] == ["dock.cpp.Cuda"]
    assert [path.name for path in (tmp_path / "out").glob("[bo]*/*")] == [".gitkeep"]
