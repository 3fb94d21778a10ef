import os
from pathlib import Path

import pytest

from hipify.cli import main
from hipify.compat.perl.options import read_options

CUDA = "#include <cuda_runtime.h>\ncudaError_t f(void **p) { return cudaMalloc(p, 4); }\n"
HIP = "#include <hip/hip_runtime.h>\nhipError_t f(void **p) { return hipMalloc(p, 4); }\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.cpp").write_text(CUDA)


@pytest.fixture
def perl(capfd):
    def run(*args):
        main(["perl", *args])
        return capfd.readouterr()

    return run


@pytest.fixture
def fails(capfd):
    def run(*args):
        with pytest.raises(SystemExit) as stop:
            main(["perl", *args])
        assert stop.value.code == 2
        return capfd.readouterr().err

    return run


@pytest.mark.parametrize(
    ("line", "given", "inputs"),
    [
        ("a -quiet --INPLACE", {"quiet-warnings": [], "inplace": []}, "a"),
        ("-i a", {"inplace": []}, "a"),
        ("-o x a --o=y", {"o": ["x", "y"]}, "a"),
        ("-w=p,q -- -a", {"whitelist": ["p,q"]}, "-a"),
        (
            "-I p -Inp -DX=1 --cuda-path=/c a -- -std=c++17 -I r",
            {"I": ["p", "np", "r"], "D": ["X=1"], "cuda-path": ["/c"]},
            "a",
        ),
    ],
)
def test_options_are_read_as_scripts_spell_them(line, given, inputs):
    options = read_options(line.split())
    assert (options.given, options.inputs, options.complaints) == (given, inputs.split(), [])


def test_a_bad_option_is_reported_and_then_ignored(perl):
    out, err = perl("-bogus", "-ex", "a.cpp", "-o")
    assert out == HIP
    assert err.splitlines() == [
        "Unknown option: bogus",
        "Option ex is ambiguous (examine, exclude-dirs, exclude-files, experimental)",
        "Option o requires an argument",
    ]


def test_inputs_are_concatenated_on_stdout(perl):
    assert perl("a.cpp", "a.cpp") == (HIP * 2, "")


def test_device_code_starts_with_the_runtime_once(perl):
    Path("k.cu").write_bytes(b"// Licence\r\n\r\n__global__ void k() {}\r\n")
    expected = b'#include "hip/hip_runtime.h"\r\n// Licence\r\n\r\n__global__ void k() {}\r\n'
    perl("k.cu", "-o", "once.cu")
    perl("once.cu", "-o", "twice.cu")
    assert Path("once.cu").read_bytes() == Path("twice.cu").read_bytes() == expected


def test_a_header_that_also_serves_the_cpu_gets_no_runtime(perl):
    Path("k.h").write_text("#ifdef WITH_GPU\n__global__ void k();\n#endif\n")
    assert perl("k.h").out == Path("k.h").read_text()


def test_the_projects_own_headers_and_names_are_kept(perl):
    Path("inc").mkdir()
    Path("inc/own.h").write_text("namespace own { int cudaFree(int); }\n")
    Path("cuda.h").touch()
    Path("b.cpp").write_text('#include "cuda.h"\n#include <own.h>\nnamespace own { int x = cudaFree(1); }\n')
    assert perl("-I", "inc", "b.cpp").out == Path("b.cpp").read_text()


def test_launch_macro(perl):
    Path("k.cu").write_text("void f() { a<<<1, 2>>>(); b<int, 3><<<g, t, 0, s>>>(x); }\n")
    expected = (
        "hipLaunchKernelGGL(a, 1, 2, 0, 0); hipLaunchKernelGGL(HIP_KERNEL_NAME(b<int, 3>), g, t, 0, s, x);"
    )
    assert expected in perl("-hip-kernel", "k.cu").out


def test_arguments_are_wrapped_as_hipify_perl_wraps_them(perl):
    calls = (
        "cudaMemcpyToSymbol(s, p, 4); cudaMemcpyFromSymbol(f(p, q), s, 4); cudaMemcpyToSymbol(t<1, 2>, p, 4);"
    )
    Path("b.cpp").write_text(
        f"#include <cuda_runtime.h>\nvoid g() {{ {calls} cudaFuncSetCacheConfig(k, c); }}\n"
    )
    assert perl("b.cpp").out.endswith(
        "hipMemcpyToSymbol(HIP_SYMBOL(s), p, 4); hipMemcpyFromSymbol(f(p, q), HIP_SYMBOL(s), 4); "
        "hipMemcpyToSymbol(t<1, 2>, p, 4); hipFuncSetCacheConfig(reinterpret_cast<const void*>(k), c); }\n"
    )


def test_roc_and_miopen(perl):
    Path("b.cpp").write_text(
        "#include <cublas_v2.h>\n#include <cudnn.h>\ncublasHandle_t b; cudnnHandle_t d;\n"
    )
    assert "rocblas_handle b; miopenHandle_t d;" in perl("-roc", "b.cpp").out
    assert "hipblasHandle_t b; miopenHandle_t d;" in perl("-miopen", "b.cpp").out


def test_warnings(perl):
    Path("b.cpp").write_text(
        "#include <cuda.h>\nvoid f() { cuFlushGPUDirectRDMAWrites(t, s);\n cudaMystery(); }\n"
    )
    unsupported = "  b.cpp:2: warning: unsupported HIP identifier: cuFlushGPUDirectRDMAWrites\n"
    assert perl("b.cpp").err == unsupported + "  warning: b.cpp:#3 :  cudaMystery(); }\n"
    assert perl("b.cpp", "-whitelist=cudaMystery").err == unsupported
    assert perl("b.cpp", "-quiet-warnings").err == ""


def test_statistics(perl):
    Path("b.cpp").write_text("CUresult a; cudaError_t b;\n")
    Path("plain.cpp").write_text("int x;\n")
    out, err = perl("-examine", "b.cpp", "plain.cpp")
    block = (
        "\n[HIPIFY] info: file '{}' statistics:\n"
        "  CONVERTED refs count: 2\n  TOTAL lines of code: {}\n  WARNINGS: 0\n"
        "[HIPIFY] info: CONVERTED refs by names:\n"
        "  CUresult => hipError_t: 1\n  cudaError_t => hipError_t: 1\n"
    )
    assert (out, err) == ("", block.format("b.cpp", 1) + block.format("GLOBAL", 2) + "\n")


def test_in_place_keeps_the_original_and_later_edits(perl):
    path = Path("a b.cpp")
    path.write_text(CUDA)
    path.chmod(0o750)
    perl("-inplace", path.name)
    perl("-inplace", path.name)
    assert (path.read_text(), path.stat().st_mode & 0o777) == (HIP, 0o750)
    edited = HIP + "void g() { cudaFree(0); }\n"
    path.write_text(edited)
    perl("-inplace", path.name)
    assert path.read_text() == HIP + "void g() { hipFree(0); }\n"
    assert {each.name: each.read_text() for each in Path().glob("*.prehip*")} == {
        "a b.cpp.prehip": CUDA,
        "a b.cpp.prehip.1": edited,
    }


def test_in_place_starts_again_from_the_backup_when_nothing_was_edited(perl):
    Path("k.cu").write_text("void f() { k<<<1, 2>>>(); }\ncublasHandle_t h;\n")
    perl("-inplace", "k.cu")
    perl("-inplace", "-roc", "k.cu")
    assert "rocblas_handle" in Path("k.cu").read_text()


def test_no_combination_empties_the_input(perl):
    perl("-inplace", "-no-output", "a.cpp")
    assert os.listdir() == ["a.cpp"] and Path("a.cpp").read_text() == CUDA
    perl("-o", "a.cpp", "a.cpp")
    assert Path("a.cpp").read_text() == HIP


def test_exclusions(perl):
    Path("sub/deeper").mkdir(parents=True)
    Path("sub/deeper/b.cpp").write_text(CUDA)
    out, err = perl("-exclude-files=./a.cpp", "-exclude-dirs=sub", "a.cpp", "sub/deeper/b.cpp")
    assert out == "" and err.count("Skipping the") == 2


def test_config_file(perl):
    Path("own.toml").write_text('[names]\nf = "g"\n')
    assert "hipError_t g(" in perl("-config=own.toml", "a.cpp").out


def test_scripts_are_renamed_as_text(perl):
    Path("gen.py").write_text('print("#include <cuda_fp16.h>\\ncudaFree(p);")\n')
    assert perl("gen.py").out == 'print("#include <hip/hip_fp16.h>\\nhipFree(p);")\n'


def test_errors_name_the_file_and_write_nothing(fails):
    assert "missing.cu" in fails("-inplace", "a.cpp", "missing.cu")
    assert "no/out.cpp" in fails("a.cpp", "-o", "no/out.cpp")
    assert "several inputs" in fails("a.cpp", "a.cpp", "-o", "out.cpp")
    assert os.listdir() == ["a.cpp"]


def test_comments_follow_the_code(perl):
    rest = 'int cudaMemset;\nauto s = "// cudaFree";\n// hipify: off\n// cudaFree\n'
    Path("b.cpp").write_text("// cudaFree and cudaMemset\n/* cudaMalloc */\n" + rest)
    assert perl("b.cpp").out == "// hipFree and cudaMemset\n/* hipMalloc */\n" + rest


@pytest.mark.parametrize("edited", [None, "shim.h", "grab.cu"])
@pytest.mark.parametrize("again", ["shim.h grab.cu", "shim.h", "grab.cu"])
def test_in_place_again_never_brings_cuda_back(perl, edited, again):
    Path("shim.h").write_text("#include <cuda_runtime.h>\n#define GPU(what) cuda##what\n")
    Path("grab.cu").write_text('#include "shim.h"\nint grab(void** p) { return GPU(MallocHost)(p, 8); }\n')
    perl("-inplace", "shim.h", "grab.cu")
    if edited:
        Path(edited).write_text(Path(edited).read_text() + "int mine;\n")
    before = {path: path.read_text() for path in Path().iterdir()}
    perl("-inplace", *again.split())
    assert {path: path.read_text() for path in Path().iterdir()} == before
