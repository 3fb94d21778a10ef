"""A Makefile written for CUDA, built by ROCm's compiler through the toolkit folder."""

import os
import subprocess
import sys

import pytest

from hipify.cli import main

PROJECT = {
    "Makefile": """\
NVCC = $(CUDA_HOME)/bin/nvcc -arch=sm_70 -Xcompiler -fPIC,-Wall
LIBS = -L$(CUDA_HOME)/lib64 -lcublas -lcudart_static -lcudadevrt
all: by_gxx by_nvcc empty_link.o
%.o: %.cu
\t$(NVCC) -MMD -dc $< -o $@
main.o: main.cpp
\tg++ -I$(CUDA_HOME)/include -c $<
link.o: kernel.o add.o
\t$(NVCC) -dlink $^ -o $@
empty_link.o: main.o
\t$(NVCC) -dlink $^ -o $@
by_gxx: link.o kernel.o add.o main.o
\tg++ $^ $(LIBS) $(LDFLAGS) -o $@
libadd.a: add.o
\t$(NVCC) -lib $^ -o $@
by_nvcc: libadd.a kernel.o main.o
\t$(NVCC) -L. -ladd $(LIBS) kernel.o main.o $(LDFLAGS) -o $@
""",
    "add.cu": "__device__ int add(int x) { return x + 1; }\n",
    "kernel.cu": """\
extern __device__ int add(int);
__global__ void kernel(int *p) { *p = add(*p); }
void launch(int *p) { kernel<<<1, 1>>>(p); }
""",
    "main.cpp": """\
#include <cublas_v2.h>
#include <cuda_runtime.h>
void launch(int *);
int main() { cublasHandle_t h; cublasCreate(&h); launch(nullptr); return cudaDeviceSynchronize(); }
""",
}


@pytest.fixture
def toolkit(rocm, tmp_path):
    main(["toolkit", str(tmp_path / "cuda"), "--gpu-arch", "gfx942", "--cuda-version", "11.8"])
    return tmp_path / "cuda"


def test_separate_compilation_with_gxx_steps(toolkit, make_files, need):
    root = make_files({f"src/{name}": text for name, text in PROJECT.items()})
    main(["translate", str(root / "src"), "-o", str(root / "out")])
    subprocess.run([need("make"), "-C", root / "out", f"CUDA_HOME={toolkit}"], check=True)
    for program in ("by_gxx", "by_nvcc"):
        assert b"amdgcn-amd-amdhsa--gfx942" in (root / "out" / program).read_bytes()
    assert (root / "out/kernel.d").read_text().startswith("kernel.o : kernel.cu")


@pytest.mark.parametrize(
    "probe",
    [
        "char cudaMalloc(void), cuInit(void), cublasCreate_v2(void);\n"
        "int main() { return cudaMalloc() + cuInit() + cublasCreate_v2(); }",
        "#include <cuda_runtime_api.h>\n"
        "int main() { char a[CUDART_VERSION == 11080 ? 1 : -1]; return cudaFree(a) != cudaSuccess; }",
    ],
    ids=["symbols", "header"],
)
def test_a_configure_scripts_probes_succeed(probe, toolkit, need, tmp_path):
    env = os.environ | {"PKG_CONFIG_PATH": str(toolkit / "lib64/pkgconfig")}
    asked = [need("pkg-config"), "--cflags", "--libs", "cudart >= 11", "cuda", "cublas-11.8"]
    flags = subprocess.run(asked, env=env, capture_output=True, text=True, check=True).stdout.split()
    command = [need("gcc"), "-x", "c", "-", *flags, "-Wl,--allow-shlib-undefined", "-o", tmp_path / "probe"]
    subprocess.run(command, input=probe, text=True, check=True)


def test_dependencies_and_preprocessed_text_cover_the_device_pass(toolchain, make_files):
    source = '#ifdef __HIP_DEVICE_COMPILE__\n#include "device.h"\n#else\n#include "host.h"\n#endif\n'
    root = make_files({"k.cu": source, "device.h": "struct on_device;", "host.h": "struct on_host;"})

    def nvcc(*args):
        command = [sys.executable, "-m", "hipify.compat.nvcc", "k.cu", "-nogpuinc", *args]
        return subprocess.run(
            command, cwd=root, env=toolchain.env, capture_output=True, text=True, check=True
        ).stdout

    assert {"on_device;", "on_host;"} <= set(nvcc("-E").split())
    nvcc("-MMD", "-c")
    assert nvcc("-MM") == (root / "k.d").read_text() == "k.o : k.cu host.h \\\n  device.h\n"
    assert nvcc("-MM", "-MP").split()[-2:] == ["host.h:", "device.h:"]


def test_laying_it_out_again_updates_it_and_keeps_other_files(toolkit):
    def version():
        return subprocess.run([toolkit / "bin/nvcc", "--version"], capture_output=True, text=True).stdout

    assert "release 11.8" in version()
    (toolkit / "include/mine.h").touch()
    os.utime(toolkit / "include/hip/hip_runtime.h", (1, 1))
    main(["toolkit", str(toolkit)])
    assert (toolkit / "include/hip/hip_runtime.h").stat().st_mtime == 1
    assert "release 12.8" in version() and (toolkit / "include/mine.h").exists()


def test_a_folder_of_other_files_is_refused(rocm, make_files, capfd):
    root = make_files({"bin/nvcc": "the real one"})
    with pytest.raises(SystemExit, match="2"):
        main(["toolkit", str(root)])
    assert "not empty" in capfd.readouterr().err and os.listdir(root) == ["bin"]


def test_its_environment_serves_a_build_that_names_no_folder(rocm_7_2, make_files):
    # GCC 12's libraries lack the routines that clang calls for the conversion and for OpenMP.
    source = "__bf16 narrow(float x) { return x; }\nint main() {\n#pragma omp barrier\n}\n"
    root = make_files({"k.cu": source, "host.c": "#include <hip/hip_version.h>\n"})
    script = f"""
        {sys.executable} -m hipify toolkit 'a kit'; . './a kit/env.sh'; gcc -c host.c
        nvcc -nogpuinc -Xcompiler -fopenmp -c k.cu
        nvcc k.o -lgomp $LDFLAGS; g++ -fopenmp k.o -lcudart $LDFLAGS
        ldd a.out | grep "libomp.*$ROCM_PATH"
    """
    subprocess.run(["sh", "-ec", script], cwd=root, env=rocm_7_2.env, check=True)
