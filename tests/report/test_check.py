import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.corpus import read_tree
from tests.report.commands import PORTABLE, UNSUPPORTED_CALL, replace_in, write

PROJECT = {
    "main.cu": PORTABLE,
    "lib/dot.cu": "__device__ int dot(int a, int b) { return __dp4a(a, b, 0); }\n",
    "notes.txt": "cudaMalloc\n",
    "logo.bin": b"\0\1\2",
}
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def translated(hipify):
    write("src", PROJECT)
    assert hipify("translate", "src", "-o", "hip").status == 0


def test_a_fresh_translation_passes(hipify, translated):
    assert hipify("check", "src", "hip") == (0, "", "hipify: the golden is up to date\n")


def replace_with_link(path, target):
    os.rename(path, target)
    os.symlink(os.path.abspath(target), path)


DRIFTS = {
    "source": (lambda: replace_in("src/main.cu", "4", "8"), "-  hipMalloc(&p, 4);\n+  hipMalloc(&p, 8);\n"),
    "golden": (lambda: replace_in("hip/main.cu", "4", "8"), "-  hipMalloc(&p, 8);\n+  hipMalloc(&p, 4);\n"),
    "missing": (lambda: os.remove("hip/notes.txt"), "--- /dev/null\n+++ b/notes.txt\n"),
    "extra": (lambda: write("hip", {"old/x.cu": "int x;\n"}), "--- a/old/x.cu\n+++ /dev/null\n"),
    "empty extra": (lambda: write("hip", {"empty": ""}), "hip/empty:1:1: error: the golden has this file"),
    "support": (lambda: os.remove(min(Path("hip").rglob("hipify_support/*"))), "[golden-missing]"),
    "binary": (lambda: write("hip", {"logo.bin": b"\0"}), "Binary files a/logo.bin and b/logo.bin differ"),
    "line endings": (lambda: write("hip", {"notes.txt": "cudaMalloc\r\n"}), "only in line endings"),
    "encoding": (lambda: write("hip", {"notes.txt": "cudaMalloc\n".encode("utf-16")}), "in its encoding"),
    "mode": (lambda: os.chmod("hip/notes.txt", 0o755), "the golden is an executable file"),
    "new link": (lambda: os.symlink("notes.txt", "src/latest.txt"), "+++ b/latest.txt\n"),
    "linked file": (lambda: replace_with_link("hip/notes.txt", "kept"), "the golden is a symbolic link"),
    "linked folder": (lambda: replace_with_link("hip/lib", "kept"), "+++ b/lib/dot.cu\n"),
    "folder for file": (
        lambda: (os.remove("hip/notes.txt"), os.makedirs("hip/notes.txt/empty")),
        "+++ b/notes.txt\n",
    ),
}


@pytest.mark.parametrize("kind", DRIFTS)
@pytest.mark.parametrize("maker", [("translate", "src", "-o", "hip"), ("check", "src", "hip", "--update")])
def test_drift_fails_until_the_printed_command_is_run(hipify, maker, kind):
    write("src", PROJECT)
    assert hipify(*maker).status == 0
    disturb, expected = DRIFTS[kind]
    disturb()
    before = read_tree(Path())

    failed = hipify("check", "src", "hip")
    assert failed.status == 1
    assert expected in failed.out + failed.err
    assert read_tree(Path()) == before

    program, *arguments = shlex.split(failed.err.splitlines()[-1])
    assert (program, hipify(*arguments).status) == ("hipify", 0)
    assert hipify("check", "src", "hip").status == 0
    outside = {path: data for path, data in read_tree(Path()).items() if not path.startswith("hip/")}
    assert outside == {path: data for path, data in before.items() if not path.startswith("hip/")}


def test_the_update_command_keeps_the_options(hipify):
    write("my src", PROJECT)
    advice = hipify("check", "my src", "hip", "--rename").err.splitlines()[-1]
    assert advice == "  hipify check 'my src' hip --rename --update"
    assert not os.path.exists("hip")


def test_a_new_golden_holds_no_bookkeeping(hipify, translated):
    hipify("check", "src", "golden", "--update")
    written = {path: data for path, data in read_tree(Path("hip")).items() if not path.startswith(".hipify/")}
    assert read_tree(Path("golden")) == written


def test_translate_accepts_a_folder_that_check_updated(hipify, translated):
    replace_in("src/main.cu", "4", "8")
    hipify("check", "src", "hip", "--update")
    replace_in("src/main.cu", "8", "16")
    assert hipify("translate", "src", "-o", "hip").status == 0


def test_a_golden_may_lie_inside_the_sources(hipify):
    write("src", PROJECT)
    hipify("check", "src", "src/hip", "--update")
    assert hipify("check", "src", "src/hip").status == 0
    assert not os.path.exists("src/hip/hip")


def test_one_file_has_a_file_as_its_golden(hipify):
    write(".", {"a.cu": PORTABLE, "other.txt": "stays"})
    assert hipify("check", "a.cu", "a.hip").status == 1
    assert hipify("check", "a.cu", "a.hip", "--update").status == 0
    assert Path("a.hip").read_text() == hipify("translate", "a.cu").out
    assert hipify("check", "a.cu", "a.hip").status == 0
    assert sorted(os.listdir()) == ["a.cu", "a.hip", "other.txt"]


@pytest.mark.parametrize(
    "pair", [("src", "src"), ("src", "."), ("src", "src/main.cu"), ("src/main.cu", "src")]
)
def test_the_sources_are_never_the_golden(hipify, pair):
    write("src", PROJECT)
    before = read_tree(Path())
    assert hipify("check", *pair, "--update", "--force").status == 2
    assert read_tree(Path()) == before


@pytest.mark.parametrize("files", [["thesis.tex"], ["notes.txt", *(f"{n}.jpg" for n in range(30))]])
def test_update_does_not_empty_the_wrong_folder(hipify, files):
    write("src", PROJECT)
    write("documents", dict.fromkeys(files, "mine"))
    refused = hipify("check", "src", "documents", "--update")
    assert refused.status == 2 and "--force" in refused.err
    assert read_tree(Path("documents")) == dict.fromkeys(files, b"mine")
    assert hipify("check", "src", "documents", "--update", "--force").status == 0
    assert hipify("check", "src", "documents").status == 0


def test_only_strict_fails_on_an_error(hipify):
    write("src", {"a.cu": UNSUPPORTED_CALL})
    assert hipify("check", "src", "hip", "--update").status == 0
    strict = hipify("check", "src", "hip", "--strict")
    assert strict.status == 1 and "src/a.cu:1:17: error:" in strict.err


def test_programs_get_drift_as_diagnostics_at_its_line(hipify, translated):
    replace_in("hip/main.cu", "4", "8")
    (found,) = [
        found
        for found in json.loads(hipify("check", "src", "hip", "--format", "json").out)["diagnostics"]
        if found["severity"] == "error"
    ]
    assert (found["path"], found["line"], found["code"]) == ("main.cu", 4, "golden-changed")
    first, *patch, resume, annotation = hipify("check", "src", "hip", "--format", "github").out.splitlines()
    assert resume == f"::{first.removeprefix('::stop-commands::')}::"
    assert "+  hipMalloc(&p, 4);" in patch
    assert annotation.startswith("::error file=hip/main.cu,line=4,")


def test_the_bytes_depend_on_no_folder_locale_job_count_or_file_order(tmp_path):
    padding = "// a comment that makes the tree worth a second process\n" * 2500
    files = PROJECT | {f"k{n}/größe {n}.cu": f"// é\n{UNSUPPORTED_CALL}{padding}" for n in range(8)}
    machines = {
        "first": (files, "1", {"LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "1"}, 0o022),
        "a/deeper one": (dict(reversed(files.items())), "2", {"LC_ALL": "C", "PYTHONHASHSEED": "2"}, 0o077),
        "third": (files, "2", {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, 0o002),
    }
    seen = []
    for name, (ordered, jobs, variables, umask) in machines.items():
        folder = tmp_path / name
        write(folder / "src", ordered)
        command = [
            sys.executable,
            "-c",
            "import hipify.cli; hipify.cli.main()",
            "check",
            "src",
            "hip",
            "-j",
            jobs,
        ]
        how = {"cwd": folder, "env": os.environ | variables, "umask": umask, "capture_output": True}
        drifted = subprocess.run(command, **how)
        updated = subprocess.run([*command, "--update", "--format", "json"], **how, check=True)
        messages = drifted.stderr.replace(f"-j {jobs}".encode(), b"")
        seen.append((drifted.returncode, drifted.stdout, messages, updated.stdout, read_tree(folder / "hip")))
    assert seen[0][0] == 1 and len(seen[0][-1]) > len(files)
    for other in seen[1:]:
        assert other == seen[0]


def test_the_shipped_example_matches_its_golden(hipify, request):
    update = ["--update"] if request.config.getoption("--update") else []
    checked = hipify("check", EXAMPLES / "saxpy", EXAMPLES / "saxpy-hip", "--strict", *update)
    assert checked.status == 0, checked.out + checked.err


@pytest.mark.parametrize("note", ["", "// Not for HIP.\n"])
@pytest.mark.parametrize(
    ("maker", "swapped"),
    [
        ("translate cuda -o hip", "hip cuda"),
        ("check cuda hip --update --rename", "hip cuda"),
        ("translate cuda -o hip", "hip/main.cu cuda/main.cu"),
    ],
)
def test_update_with_swapped_arguments_is_refused(hipify, maker, swapped, note):
    write("cuda", PROJECT | {"main.cu": note + PORTABLE})
    hipify(*maker.split())
    before = read_tree(Path("cuda"))
    refused = hipify("check", *swapped.split(), "--update")
    assert refused.status == 2 and "CUDA sources" in refused.err
    assert read_tree(Path("cuda")) == before


def test_update_keeps_what_hipify_did_not_write(hipify, translated):
    write("hip", {"notes.txt": "edited", "mine/todo": "mine"})
    replace_in("src/main.cu", "4", "8")
    assert "hip/.hipify/replaced/1" in hipify("check", "src", "hip", "--update").err
    assert read_tree(Path("hip/.hipify/replaced/1")) == {"notes.txt": b"edited", "mine/todo": b"mine"}
