"""What stays an error is given once for each cause in a file, with the nearest route on AMD GPUs."""

import pytest

from hipify import translate_source


def kernel(*statements):
    return "__global__ void k(unsigned x) {\n" + "".join(f"{each};\n" for each in statements) + "}\n"


def ptx(text):
    return f'asm volatile("{text};" : "+r"(x))'


CAUSES = {
    "Composable Kernel does": "#include <cutlass/cutlass.h>\n#include <cute/tensor.hpp>\n",
    "plain loads": "CUtensorMap map;\n" + kernel(ptx("cp.async.bulk.commit_group"), ptx("fence.proxy.async")),
    "path for mma.sync": kernel(ptx("wgmma.fence.sync.aligned"), ptx("wgmma.commit_group.sync.aligned")),
    "global memory": "auto id = cudaLaunchAttributeClusterDimension;\n"
    + "__global__ void __cluster_dims__(2) f();\n"
    + kernel(ptx("barrier.cluster.arrive"), ptx("mov.u32 %0, %%cluster_ctarank"), ptx("mapa.u32 %0, %0, 1")),
    "MIOpen": "#include <cudnn_frontend.h>\ncudnnBackendDescriptor_t d;\nint n = CUDNN_TYPE_INT64;\n",
    "the host": kernel("k<<<1, 1>>>(0)", "cudaDeviceSynchronize()", "k<<<2, 1>>>(0)"),
}


@pytest.mark.parametrize("route", CAUSES)
def test_the_first_is_an_error_and_the_rest_are_notes(route):
    first, *rest = translate_source(CAUSES[route]).diagnostics
    assert first.severity == "error" and route in first.message
    assert rest and {each.severity for each in rest} == {"note"}
    assert all(each.message.endswith(f"(as at line {first.line})") for each in rest)


def test_each_cause_has_its_own_error():
    found = translate_source("".join(CAUSES.values())).diagnostics
    assert sum(each.severity == "error" for each in found) == len(CAUSES)


def test_an_error_behind_a_switch_hides_none_without_it():
    code = "#ifdef WITH_TMA\nCUtensorMap a, *b = (CUtensorMap*)0;\n#endif\nCUtensorMap c;\nCUtensorMap d;\n"
    assert [each.line for each in translate_source(code).diagnostics if each.severity == "error"] == [2, 4]
