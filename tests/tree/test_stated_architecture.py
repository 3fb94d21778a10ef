"""What `__CUDA_ARCH__` reads follows the project's CMake files, unless the user sets it."""

import re

import pytest
from click.testing import CliRunner

from hipify import Settings, translate_tree
from hipify.cli.group import group


def project(folder, line):
    folder.mkdir(exist_ok=True)
    (folder / "CMakeLists.txt").write_text(f"project(p CUDA)\nadd_library(p a.cu)\n{line}\n")
    if not (folder / "a.cu").exists():
        (folder / "a.cu").write_text(
            "__global__ void k(int* p) {\n#if __CUDA_ARCH__ >= 800\n*p = 1;\n#endif\n}\n"
        )
    return folder


def stated(output):
    return int(
        re.search(r"define HIPIFY_STATED_ARCH (\d+)", (output / "hipify_support/versions.h").read_text())[1]
    )


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("", 700),
        ("set(CMAKE_CUDA_ARCHITECTURES 86)", 860),
        ("set(CMAKE_CUDA_ARCHITECTURES 60 75 90a-real)", 750),
        ("set(CMAKE_CUDA_ARCHITECTURES 52 61)", 610),
        ("set(CMAKE_CUDA_ARCHITECTURES 90 native)", 700),
        (
            'set(SM "100;120")\nset_property(TARGET p PROPERTY CUDA_ARCHITECTURES ${SM})',
            1000,
        ),
        ('set(CMAKE_CUDA_FLAGS "-gencode arch=compute_80,code=sm_80")', 800),
        ("target_compile_options(p PRIVATE -arch=sm_89 -arch=sm_${FOUND})", 700),
        ('message("sm_35 is too old")', 700),
    ],
)
def test_it_follows_the_build(line, value, tmp_path):
    report = translate_tree(project(tmp_path / "in", line), tmp_path / "out")
    assert stated(tmp_path / "out") == value
    assert any(found.code == "kernel-emptied" for found in report.diagnostics) == (value < 800)


def test_a_folder_does_not_choose_for_the_sources_beside_it(tmp_path):
    (tmp_path / "in").mkdir()
    project(tmp_path / "in/old", "set(CMAKE_CUDA_ARCHITECTURES 50)")
    translate_tree(tmp_path / "in", tmp_path / "alone")
    project(tmp_path / "in/plain", "")
    translate_tree(tmp_path / "in", tmp_path / "both")
    assert [stated(next((tmp_path / name).rglob("hipify_support")).parent) for name in ("alone", "both")] == [
        500,
        700,
    ]


def test_a_second_run_follows_a_change_of_the_build_or_of_the_setting(tmp_path):
    for named, settings, value in [
        (80, Settings(), 800),
        (80, Settings(cuda_arch=700), 700),
        (80, Settings(), 800),
        (75, Settings(), 750),
    ]:
        source = project(tmp_path / "in", f"set(CMAKE_CUDA_ARCHITECTURES {named})")
        report = translate_tree(source, tmp_path / "out", settings=settings)
        assert stated(tmp_path / "out") == value
        assert any(found.code == "kernel-emptied" for found in report.diagnostics) == (value < 800)


@pytest.mark.parametrize(("options", "value"), [([], 800), (["--cuda-arch", "700"], 700)])
def test_the_option_wins_even_with_the_default_value(options, value, tmp_path):
    source = project(tmp_path / "in", "set(CMAKE_CUDA_ARCHITECTURES 80)")
    CliRunner().invoke(group, ["translate", str(source), "-o", str(tmp_path / "out"), *options])
    assert stated(tmp_path / "out") == value


@pytest.mark.parametrize("command", ["scan", "translate"])
def test_an_option_for_rocm_is_pointed_out(command, tmp_path):
    source = project(tmp_path / "in", 'option(USE_ROCM "" OFF)')
    output = ["-o", str(tmp_path / "out")] * (command == "translate")
    said = CliRunner().invoke(group, [command, str(source), *output]).output
    assert "CMakeLists.txt:3: the project has an option for ROCm already: USE_ROCM" in said


def test_it_follows_a_makefile_but_not_below_the_default(tmp_path):
    source = project(tmp_path / "in", "")
    (source / "CMakeLists.txt").unlink()
    for flags, value in [
        ("-arch=sm_86", 860),
        ("-arch sm_35", 700),
        ("-gencode arch=compute_90a,code=sm_90a # -arch=sm_75", 900),
        ("-arch=sm_90 -arch=sm_$(FOUND)", 700),
    ]:
        (source / "Makefile").write_text(f"FLAGS = {flags}\n")
        for _ in range(2):
            report = translate_tree(source, tmp_path / "out")
            assert stated(tmp_path / "out") == value
            assert any(found.code == "kernel-emptied" for found in report.diagnostics) == (value < 800)
