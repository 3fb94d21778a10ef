"""nvcc's dialect: what its flags do in ROCm's clang, and that each front end gives them."""

import subprocess
import sys
import types

import pytest

from hipify.cli import main
from hipify.compat.torch import hipify
from hipify.flags.dialect import dialect_flags

# None of HIP's headers is read, which keeps each compilation short.
SOURCE = """
#define BOTH extern "C" __attribute__((host, device, used))
enum [[nodiscard]] Status { fine };
__attribute__((host, device)) Status call();
BOTH float punned(float* a, unsigned* b) { *a = 3.f; *b = 1; return *a; }
BOTH long clamped(float x) { return x; }
BOTH int no_return(int x) { call(); }
extern "C" void host_only();
unsigned long length(const char* text) { return strlen(text); }
inline __attribute__((host, device)) void never_on_the_device() { host_only(); }
"""


def compiled(toolchain, side, source=SOURCE, warnings=""):
    flags = f"-x hip - -nogpuinc -nogpulib -std=c++17 -O2 --offload-arch=gfx90a --cuda-{side}-only"
    strict = ["-Qunused-arguments", "-Wall", "-Wno-return-type", "-Werror", "-S", "-emit-llvm", "-o-"]
    command = [toolchain.prefix / "llvm/bin/clang++", *flags.split(), *dialect_flags(), *strict]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=True)
    assert warnings in done.stderr if warnings else not done.stderr
    return done.stdout


def test_a_projects_werror_does_not_stop_at_clangs_own_warnings(toolchain):
    compiled(toolchain, "host", "int f(bool b) { int x; if (b) x = 1; return x; }", "sometimes-uninitialized")


ALLOWED_BY_NVCC = """
enum class Side { left };
bool is_within(int a, enum class Side) { return 0 < a <= 5; }
template <class T> void call(T t) { t.template g(1); }
double root(double);
constexpr double never_constant(double a) { return root(a); }
"""


def test_what_nvcc_lets_pass_is_no_error(rocm_7_2):
    compiled(rocm_7_2, "host", ALLOWED_BY_NVCC, "warning: chained comparison")


def test_the_device_gets_the_dialect_and_the_host_keeps_its_own(toolchain):
    device, host = compiled(toolchain, "device"), compiled(toolchain, "host")
    assert ("load float" in device, "load float" in host) == (True, False)
    assert ("fptosi.sat" in device, "fptosi.sat" in host) == (True, False)
    assert ("unreachable" in device, "unreachable" in host) == (False, True)
    assert "noundef" not in device


def test_the_command_prints_one_line(capsys):
    main(["flags"])
    assert capsys.readouterr().out == " ".join(dialect_flags()) + "\n"


def test_nvcc_gives_them_before_the_users_flags(rocm, capsys):
    main(["nvcc", "--dryrun", "-c", "k.cu", "-Xcompiler", "-fstrict-aliasing"])
    words = capsys.readouterr().err.split()
    assert set(dialect_flags()) <= set(words)
    assert words.index("-fno-strict-aliasing") < words.index("-fstrict-aliasing")


def test_pytorch_compiles_with_them_once(monkeypatch, tmp_path):
    extension = types.SimpleNamespace(COMMON_HIPCC_FLAGS=["-DUSE_ROCM=1"])
    monkeypatch.setitem(sys.modules, "torch.utils.cpp_extension", extension)
    for _ in range(2):
        hipify(tmp_path, output_directory=tmp_path)
    assert ["-DUSE_ROCM=1", *dialect_flags()] == extension.COMMON_HIPCC_FLAGS


@pytest.mark.parametrize(("build", "times"), [("Makefile", 1), ("CMakeLists.txt", 0)])
def test_a_run_that_translates_no_build_file_says_so_once(build, times, tmp_path, capsys):
    (tmp_path / "in").mkdir()
    for name, text in {"a.cu": "cudaError_t a;", "b.cu": "cudaError_t b;", build: "project(p CUDA)"}.items():
        (tmp_path / "in" / name).write_text(text)
    main(["translate", str(tmp_path / "in"), "-o", str(tmp_path / "out")])
    assert capsys.readouterr().err.count("hipify flags") == times
