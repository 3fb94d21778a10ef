"""The commands that `hipify nvcc` runs, seen by a compiler that only records them."""

import json
import os
import shlex
import sys

import pytest

from hipify.compat.nvcc.run import main


@pytest.fixture(autouse=True)
def fake_rocm(tmp_path, monkeypatch):
    prefix = tmp_path / "rocm"
    (prefix / "include/hip").mkdir(parents=True)
    (prefix / "include/hip/hip_runtime.h").touch()
    (prefix / "llvm/bin").mkdir(parents=True)
    compiler = prefix / "llvm/bin/clang++"
    compiler.write_text(
        f"#!{sys.executable} -S\nimport json, sys\nprint(json.dumps(sys.argv[1:]))\nsys.exit(7)\n"
    )
    compiler.chmod(0o755)
    for name in [name for name in os.environ if name.startswith(("HIP", "NVCC_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ROCM_PATH", str(prefix))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def commands(capsys):
    def dry_run(line):
        assert main(["--dryrun", *shlex.split(line)]) == 0
        return [text + " " for text in capsys.readouterr().err.splitlines() if text.startswith("#$")]

    return dry_run


def test_each_source_is_compiled_in_its_own_language(commands):
    kernel, host, plain, link = commands("-std=c++17 -lcublas k.cu h.cpp p.c extra.o -o app")
    assert "-x hip k.cu" in kernel and "--offload-arch=gfx90a" in kernel
    assert "-x c++ h.cpp" in host and "-D__HIP_PLATFORM_AMD__" in host and "--offload-arch" not in host
    assert "-x c p.c" in plain and "-std" not in plain
    assert "extra.o -lhipblas" in link and "-lamdhip64" in link and link.endswith("-o app ")


def test_x_cu_applies_wherever_it_stands(commands):
    assert "-x hip h.cpp" in commands("-c h.cpp -x cu")[0]


def test_a_host_file_that_uses_thrust_is_compiled_as_hip(commands, tmp_path):
    (tmp_path / "h.cpp").write_text("#include <thrust/sort.h>\n")
    assert "-x hip h.cpp" in commands("-c h.cpp")[0]


def test_device_code_is_optimised_unless_told_otherwise(commands):
    assert "-Xarch_device -O3" in commands("-O0 -c k.cu")[0]
    assert "-O3" not in commands("-G -c k.cu")[0]
    assert "-O3" not in commands("-Xarch_device -O1 -c k.cu")[0]


def test_the_target_comes_from_the_flag_and_then_the_environment(commands, monkeypatch):
    monkeypatch.setenv("HIPIFY_GPU_ARCHITECTURES", "gfx942,gfx1100")
    assert "--offload-arch=gfx942 --offload-arch=gfx1100" in commands("-arch=sm_80 -c k.cu")[0]
    monkeypatch.setenv("NVCC_APPEND_FLAGS", "--offload-arch=gfx908")
    (command,) = commands("-c k.cu")
    assert "gfx908" in command and "gfx942" not in command


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("-c src/k.cu", "-c -o k.o"),
        ("-dc -odir obj src/k.cu", "-o obj/k.o"),
        ("-fatbin k.cu", "--cuda-device-only -c -o k.fatbin"),
        ("-M -odir obj k.cu", "-M --cuda-host-only -MT obj/k.o"),
        ("-MMD -MP -MF k.dep -c k.cu", "-MMD -MP -MF k.dep"),
        ("-MD k.cu", "-MF k.d -MT k.o"),
        ("-lib a.o b.o -o x.a", "ar rcs x.a a.o b.o"),
        ("a.o -lgomp", "a.o -fopenmp"),
        ("-std=c++11 -c k.cu", "-std=c++14"),
    ],
)
def test_outputs(commands, line, expected):
    assert expected in commands(line)[0]


def test_host_files_get_the_hosts_flags_and_the_default_stream(commands):
    (host,) = commands("-g -lineinfo -Xcompiler -ffast-math --default-stream per-thread -c h.cpp")
    assert "-Xarch_" not in host and "-gline-tables-only" not in host
    assert " -g -ffast-math " in host and "-DHIP_API_PER_THREAD_DEFAULT_STREAM" in host


def test_the_standard_rises_to_what_the_installed_rocm_needs(commands, tmp_path):
    (tmp_path / "rocm/include/hip/hip_version.h").write_text("#define HIP_VERSION_MAJOR 7\n")
    assert "-std=gnu++17" in commands("-std=gnu++14 -c k.cu")[0]


def test_dry_run_may_have_a_hyphen(capsys):
    assert main(["--dry-run", "-c", "k.cu"]) == 0
    assert capsys.readouterr().err.startswith("#$ ")


def test_options_files_are_translated(commands, tmp_path):
    (tmp_path / "flags").write_text("-lineinfo\n'-I a b'\n")
    assert "-gline-tables-only '-I a b'" in commands("-optf flags -c k.cu")[0]


def test_arguments_reach_the_compiler_as_they_are(capfd, tmp_path):
    odd = "-DX=$(touch made); `touch made` *"
    assert main([odd, "--odd-flag", "-c", "a b.cu"]) == 7
    out, err = capfd.readouterr()
    assert {odd, "--odd-flag", "a b.cu"} <= set(json.loads(out))
    assert "`--odd-flag` is not a flag of nvcc" in err
    assert not (tmp_path / "made").exists()


def test_version_has_the_shape_that_makefiles_parse(capsys, monkeypatch):
    monkeypatch.setenv("HIPIFY_CUDA_VERSION", "11.8")
    assert main(["--version"]) == 0
    assert "Cuda compilation tools, release 11.8, V11.8.0" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "no input files"),
        ("-c a.cu b.cu -o a.o", "several"),
        ("k.cu -o", "`-o` has no value"),
        ("-optix-ir k.cu", "OptiX"),
        ("k.ptx", "k.ptx: this is code for NVIDIA"),
        ("notes.txt", "notes.txt: the language"),
        ("-optf missing k.cu", "missing: No such file"),
        ("-optf loop k.cu", "loop: the options file includes itself"),
        ("k.cu -o ./k.cu", "would overwrite an input"),
    ],
)
def test_bad_command_lines(line, message, capsys, tmp_path):
    (tmp_path / "loop").write_text("-optf loop")
    assert main(line.split()) == 2
    assert message in capsys.readouterr().err


def test_missing_rocm_is_named(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("ROCM_PATH", str(tmp_path / "nowhere"))
    assert main(["k.cu"]) == 2
    assert "set ROCM_PATH" in capsys.readouterr().err
