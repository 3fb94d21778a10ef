"""The goldens build with ROCm's compiler, and what `reverse` makes of them compiles with nvcc."""

import os
import subprocess

from hipify.project.plan import make_plan
from hipify.report.roundtrip import translated, write_files
from tests.corpus import CASES, for_each

BUILDING = [case for case in CASES if case.spec.get("compile", True)]
PROJECTS = [case for case in BUILDING if case.spec.get("cmake")]
PROGRAMS = [case for case in BUILDING if not (case.folder / "cuda/CMakeLists.txt").exists()]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def sources(case, tree):
    """The translation units: those that the case names, or all whose role is `source`."""
    if "sources" in case.spec:
        return [path for stem in case.spec["sources"] for path in map(str, tree.glob(stem))]
    roles = make_plan(tree, case.settings).roles
    return sorted(path for path, role in roles.items() if role == "source")


@for_each(PROGRAMS)
def test_golden_compiles(case, hipcc, tmp_path):
    golden = case.write_golden(tmp_path / "hip")
    units = sources(case, golden)
    assert units
    for unit in units:
        # Code has to be generated: a syntax check lets PTX through.
        flags = case.spec.get("flags", [])
        run(hipcc, "-O0", "-w", *flags, "-c", unit, "-o", tmp_path / "unit.o", cwd=golden)


@for_each(PROJECTS)
def test_golden_project_builds(case, rocm, need, tmp_path):
    need("ninja")
    run(need("cmake"), "-S", case.write_golden(tmp_path / "hip"), "-B", tmp_path / "build", "-G", "Ninja")
    run("cmake", "--build", tmp_path / "build", "-j1")


@for_each([case for case in PROGRAMS if case.spec.get("nvcc", True)])
def test_reversed_golden_compiles(case, nvcc, tmp_path):
    back = tmp_path / "cuda"
    write_files(back, translated(case.write_golden(tmp_path / "hip"), case.settings, reverse=True).files)
    flags = ["-arch=sm_80", "-std=c++17", "--extended-lambda", "--expt-relaxed-constexpr", "-w"]
    flags += [
        f"-I{folder}" for folder in os.environ.get("HIPIFY_CUDA_INCLUDE", "").split(os.pathsep) if folder
    ]
    for unit in sources(case, back):
        # Through the device's front end only, which reads host code too and takes a third of the time.
        run(
            nvcc,
            *flags,
            *case.spec.get("flags", []),
            "-x",
            "cu",
            "-ptx",
            unit,
            "-o",
            "unit.ptx",
            cwd=back,
        )
