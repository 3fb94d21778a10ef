"""The command line and the Python API, as a user calls them."""

import subprocess
import sys
import time

import pytest

import hipify
from hipify.project.disk import MAX_TRANSLATED_BYTES
from tests.tree.helpers import CUDA, HIP, NEEDS_SUPPORT, read, run, run_json, write


def test_one_file_goes_to_stdout_with_its_support_and_knows_its_neighbours(src):
    code = '#include "own.h"\nint f() { return own::cudaDeviceReset(); }\n' + NEEDS_SUPPORT
    write(src, {"a.cu": code, "own.h": "namespace own { int cudaDeviceReset(); }\n"})
    done = run("translate", src / "a.cu")
    assert b"#ifndef HIPIFY_" in done.stdout
    assert b"return own::cudaDeviceReset()" in done.stdout
    assert done.stderr == b""


def test_stdin_both_ways():
    assert run("translate", "-", input=CUDA.encode()).stdout.decode() == HIP
    assert run("reverse", "-", input=HIP.encode()).stdout.decode() == CUDA
    assert (
        b"HIP"
        in run("translate", "-", "--stdin-name", "CMakeLists.txt", input=b"project(x CXX CUDA)\n").stdout
    )


def test_one_file_into_a_file_or_a_folder(src, out):
    write(src, {"a.cu": CUDA})
    hipify.translate_tree(src / "a.cu", out / "named.cpp")
    hipify.translate_tree(src / "a.cu", out, settings=hipify.Settings(rename=True))
    assert read(out) == {"named.cpp": HIP, "a.hip": HIP}
    with pytest.raises(hipify.HipifyError, match="the input itself"):
        hipify.translate_tree(src / "a.cu", src)


def test_reports_and_exit_status(src, out):
    write(src, {"a.cu": "\n#include <npp.h>\n"})
    text = run("translate", "src", "-o", "out", cwd=src.parent).stderr.decode().splitlines()
    assert text[0].startswith("src/a.cu:2:")
    assert text[-1].startswith("hipify: 1 file: 1 ")
    report = run_json("translate", src, "-o", out, "--rename", "--strict", status=1)
    assert [(file["source"], file["output"], file["role"]) for file in report["files"]] == [
        ("a.cu", "a.hip", "source")
    ]
    assert [(found["path"], found["line"], found["severity"]) for found in report["diagnostics"]] == [
        ("a.cu", 2, "error")
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("translate .", "give -o OUT, --in-place or --diff"),
        ("translate missing -o x", "cannot read missing: No such file"),
        ("translate . -o x --in-place", "cannot be used together"),
        ("translate . -o x --rocm new", "expected a release"),
        ("translate . -o x --map none.toml", "cannot read none.toml"),
        ("translat", "did you mean 'translate'"),
    ],
)
def test_usage_errors(src, arguments, message):
    assert message in run(*arguments.split(), cwd=src, status=2).stderr.decode()
    assert list(src.iterdir()) == []


def test_the_diff_is_a_patch_that_gives_the_translation(src, out, need):
    files = {
        "a b.cu": CUDA.rstrip(),
        "same.cu": "",
        "w.cuh": NEEDS_SUPPORT.replace("\n", "\r\n"),
        "c.cu": CUDA,
    }
    patch = run("translate", write(src, files), "--diff", "--rename").stdout
    assert read(src) == files
    hipify.translate_tree(src, out, settings=hipify.Settings(rename=True))
    subprocess.run([need("git"), "apply"], input=patch, cwd=src, check=True, capture_output=True)
    assert read(src) == read(out)


def test_headers_gives_each_role_and_reason(src):
    write(src, {"a.cu": '#include "b.cu"\n', "b.cu": ""})
    assert run("headers", src).stdout.decode().splitlines() == [
        "source  a.cu: a source's extension, and nothing includes it",
        "header  b.cu: included by a.cu, and no CMake target compiles it",
    ]
    assert [file["role"] for file in run_json("headers", src)["files"]] == ["source", "header"]


def test_a_file_past_the_limit_is_refused_and_the_rest_go_on(src, out):
    write(src, {"a.cu": CUDA})
    with open(src / "huge.cu", "wb") as file:
        file.truncate(MAX_TRANSLATED_BYTES + 1)
    assert b"huge.cu:1:1: error: larger than 32 MB" in run("translate", src, "-o", out, status=2).stderr
    assert read(out) == {"a.cu": HIP}
    run("translate", src, "-o", out, "--exclude", "huge.cu")
    assert (out / "huge.cu").stat().st_size == MAX_TRANSLATED_BYTES + 1


def test_a_rerun_with_no_code_changed_reads_no_source(src, out):
    write(
        src, {"a.cu": 'void f() {\n#include "b.inc"\n}\n', "b.inc": "", "w.cuh": NEEDS_SUPPORT, "LICENSE": ""}
    )
    time.sleep(0.05)  # The stamps of new files are not trusted.
    hipify.translate_tree(src, out)
    write(src, {"LICENSE": "new"})
    script = (
        "import sys; from hipify.cli import main; from hipify.project import disk;"
        "disk.read_source = sys.exit; main(sys.argv[1:])"
    )
    subprocess.run([sys.executable, "-c", script, "translate", src, "-o", out], check=True)
    assert read(out)["LICENSE"] == "new"


def test_a_new_process_reads_cached_facts_that_rules_declare(src, out):
    write(src, {"a.cu": "#define GPU(what) cuda##what\n", "CMakeLists.txt": "project(x CUDA)\n"})
    time.sleep(0.05)
    assert run_json("translate", src, "-o", out) == run_json("translate", src, "-o", out)
    assert b"PastesName" in (out / ".hipify/manifest.json").read_bytes()


def test_translate_source_keeps_the_type_of_its_input():
    assert hipify.translate_source(CUDA).code == HIP
    assert hipify.translate_source(HIP.encode(), reverse=True).code == CUDA.encode()
    assert hipify.translate_source("#include <npp.h>\n", path="x.h").diagnostics[0][:2] == ("x.h", 1)


def test_a_tree_with_no_output_is_only_reported(src):
    report = hipify.translate_tree(write(src, {"a.cu": CUDA, "hipify.toml": "rename = true"}))
    assert report.files[0] == ("a.cu", "a.hip", "translated", "source")
    assert sorted(read(src)) == ["a.cu", "hipify.toml"]


def test_settings_from_a_program_are_checked(src):
    write(src, {"vendor/a.cu": CUDA})
    loose = hipify.Settings(exclude="vendor", include_dirs=[src], rocm="7.0", names={"a": "b"})
    assert hipify.translate_tree(src, settings=loose).files[0].status == "copied"
    with pytest.raises(hipify.HipifyError, match="did you mean 'native'"):
        hipify.translate_source(CUDA, settings=hipify.Settings(warp="nativ"))
