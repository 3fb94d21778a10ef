"""The goldens build with each ROCm, and what `reverse` makes of them compiles with nvcc."""

from tests.corpus import CASES, for_each, nvcc_flags, output_of

BUILDING = [case for case in CASES if case.spec.get("compile", True)]
PROJECTS = [case for case in BUILDING if case.spec.get("cmake")]
PROGRAMS = [case for case in BUILDING if not (case.folder / "cuda/CMakeLists.txt").exists()]


@for_each([case for case in PROGRAMS if not case.runs])
def test_golden_compiles(case, toolchain, tmp_path):
    golden = case.write_golden(tmp_path)
    # Code has to be generated: a syntax check lets PTX through.
    for unit in case.sources(golden):
        output_of([toolchain.hipcc, "-O0", "-w", *case.flags, "-c", unit, "-o", "unit.o"], golden)


@for_each(PROJECTS)
def test_golden_project_builds(case, toolchain, need, tmp_path):
    need("ninja")
    golden = case.write_golden(tmp_path / "hip")
    output_of([need("cmake"), "-S", golden, "-B", "build", "-G", "Ninja"], tmp_path, toolchain.env)
    output_of(["cmake", "--build", "build", "-j1"], tmp_path, toolchain.env)


@for_each([case for case in PROGRAMS if case.spec.get("nvcc", True)])
def test_reversed_golden_compiles(case, nvcc, tmp_path):
    back = case.write_reversed(tmp_path)
    # Through the device's front end only, which reads host code too and takes a third of the time.
    for unit in case.sources(back):
        output_of([nvcc, "-arch=sm_80", *nvcc_flags(), *case.flags, "-x", "cu", "-ptx", unit], back)
