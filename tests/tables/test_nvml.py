"""NVML's queries, against a stand-in that is built on ROCm's own header of its SMI library."""

import os
from pathlib import Path

from hipify import translate_source
from tests.corpus import output_of

HERE = Path(__file__).parent
EXPECTED = """\
 (Uninitialized) 0 2 (Invalid Argument) (Not Found) 6.12
Instinct 0 (Insufficient Size) GPU-30313233-3435-3637-3839-616263646530 0
pci 00000000:03:00.0 74a11002 0 peer 1 cpus 10f 0 nodes 1
memory 64 59 5 heat 41 100 110 20
power 150000 750000 100000 800000 61 clocks 1400 1200
busy 80 30 30 processes Insufficient Size 2 100 1000
Instinct 1 (Insufficient Size) GPU-30313233-3435-3637-3839-616263646531 1
pci 00000002:C1:03.0 74a11002 1 peer 0 cpus c000000000000010 3 nodes 2
memory 64 59 5 heat 51 100 110 (Not Supported)
power 150000 750000 100000 800000 61 clocks 1400 1200
busy 80 30 30 processes Success 1 101 1010
 0 (Uninitialized)
"""


def test_queries_come_back_in_nvmls_units(toolchain, need, tmp_path):
    for node, cpus in enumerate(["0-3,8\n", "4,62-65,200\n"]):
        (tmp_path / f"node{node}").mkdir()
        (tmp_path / f"node{node}/cpulist").write_text(cpus)
    result = translate_source((HERE / "nvml_user.c").read_text(), path="user.c")
    assert result.diagnostics == ()
    (tmp_path / "user.c").write_text(result.code)
    (tmp_path / "libdrm").mkdir()  # ROCm's header includes this one, for Linux's types alone.
    (tmp_path / "libdrm/drm.h").write_text("#include <linux/types.h>\n")
    library = ["-shared", "-fPIC", "-I.", f"-I{toolchain.prefix}/include", "-o", "librocm_smi64.so"]
    output_of([need("g++"), HERE / "fake_smi.cpp", *library], tmp_path)
    strict = ["-std=c99", "-Wall", "-Wextra", "-Werror", '-DHIPIFY_NUMA_NODES="."']
    output_of([need("gcc"), "user.c", *strict, "-o", "user"], tmp_path)
    assert output_of(["./user"], tmp_path, {**os.environ, "LD_LIBRARY_PATH": str(tmp_path)}) == EXPECTED
