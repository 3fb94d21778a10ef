"""What will stop a build that hipify does not rewrite, and the commands that run one."""

import pytest
from click.testing import CliRunner

from hipify import translate_tree
from hipify.cli.group import group


def project(folder, name, text, source="main.cu"):
    (folder / "in").mkdir()
    (folder / "in" / source).write_text("int main() {}\n")
    (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / "in" / name).write_bytes(text.encode())
    return folder / "in"


@pytest.mark.parametrize(
    ("name", "line", "codes"),
    [
        ("Makefile", "\tgcc -I/usr/local/cuda/include a.c", ["toolkit-path"]),
        ("rules.mk", "LDFLAGS += -L/usr/local/cuda-12.4/lib64 -lcudart", ["toolkit-path"]),
        ("Makefile.am", "\t/opt/cuda/bin/nvcc a.cu", ["toolkit-path"]),
        ("Makefile", "CUDA_PATH ?= /usr/local/cuda", []),
        ("Makefile", "NVCC := /usr/local/cuda/bin/nvcc", []),
        ("Makefile", "# -I/usr/local/cuda/include", []),
        ("Makefile", "ifneq ($(wildcard /usr/local/cuda),)", []),
        ("Makefile", "FLAGS = -I$(ROOT)/usr/local/cuda/include -I/usr/local/cudatools", []),
        ("Makefile", "FLAGS = -I/usr/local/cuda/include # hipify: ignore[toolkit-path]", []),
        ("configure.ac", 'CPPFLAGS="-I/usr/local/cuda/include"', ["toolkit-path"]),
        ("configure.ac", "cuda_prefix=/usr/local/cuda", []),
        ("meson.build", "project('app', 'cpp', 'cuda')", ["meson-cuda"]),
        ("meson.build", "rt = dependency('cuda', modules: ['cudart'])", ["meson-cuda"]),
        ("meson.build", "if get_option('cuda')", []),
        ("setup.py", "include_dirs = ['/usr/local/cuda/include']", ["toolkit-path"]),
        ("setup.py", "home = os.environ.get('CUDA_HOME', '/usr/local/cuda')", []),
        ("setup.py", "modules = [CUDAExtension('ops', ['main.cu'])]", ["torch-extension"]),
    ],
)
def test_what_stops_the_build_is_reported_at_its_line(tmp_path, name, line, codes):
    text = f"\ufeff# first\r\n{line}\r\n"
    report = translate_tree(project(tmp_path, name, text), tmp_path / "out")
    assert [(each.path, each.line, each.code) for each in report.diagnostics] == [(name, 2, c) for c in codes]
    assert (tmp_path / "out" / name).read_bytes() == text.encode()


def test_a_project_with_no_cuda_is_left_in_peace(tmp_path):
    source = project(tmp_path, "Makefile", "FLAGS = -I/usr/local/cuda/include\n", "main.c")
    assert not translate_tree(source).diagnostics


def test_scan_does_not_call_such_a_project_automatic(tmp_path):
    source = project(tmp_path, "Makefile", "FLAGS = -I/usr/local/cuda/include\n")
    (source / "main.cu").write_text("int main() { return cudaFree(0); }\n")
    assert "50% of CUDA uses" in CliRunner().invoke(group, ["scan", str(source)]).output.replace(".0%", "%")


@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("CMakeLists.txt", "project(a CUDA)\n", "cmake -S 'my out' -B build && cmake --build build"),
        (
            "Makefile",
            "NVCC = /usr/local/cuda/bin/nvcc\n",
            "make -C 'my out' NVCC=$HOME/cuda-on-rocm/bin/nvcc",
        ),
        ("Makefile", "I = -I$(CUDA_HOME)/include\n", "make -C 'my out' CUDA_HOME=$HOME/cuda-on-rocm\n"),
        (
            "src/CMakeLists.txt",
            'option(USE_GPU "")\noption(A_USE_CUDA "" OFF)\noption(USE_NCCL "")\noption(WITH_CUDA "" ON)\n',
            "cmake -S 'my out/src' -B build -DA_USE_CUDA=ON -DUSE_NCCL=ON &&",
        ),
        (
            "src/makefile",
            "GPU ?= 0\nCUDNN=0\nNVCC = $(BASE)/bin/nvcc\n",
            "make -C 'my out/src' GPU=1 BASE=$HOME/cuda-on-rocm\n",
        ),
        ("build/linux/configure.ac", "AC_ARG_WITH(cuda)", "cd 'my out/build/linux' && autoreconf -i &&"),
        (
            "configure.ac",
            "AC_ARG_WITH([cuda], x)\nAC_ARG_WITH(cuda-compute)",
            "--with-cuda=$HOME/cuda-on-rocm && make",
        ),
    ],
)
def test_the_summary_gives_the_commands(tmp_path, monkeypatch, name, text, command):
    project(tmp_path, name, text)
    (tmp_path / "in/doc").mkdir()
    (tmp_path / "in/doc/Makefile").write_text("html:\n")
    monkeypatch.chdir(tmp_path)
    assert command in CliRunner().invoke(group, ["translate", "in", "-o", "my out"]).output
