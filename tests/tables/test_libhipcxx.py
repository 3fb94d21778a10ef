"""Under the setting, libcu++ stays for libhipcxx, but for what that lacks."""

from hipify import Settings, translate_source

CUDA = """#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/std/bitset>
#include <cuda/std/span>
cuda::std::bitset<8> flags;
cuda::atomic<int, cuda::thread_scope_device>* count;
cuda::barrier<cuda::thread_scope_block>* ready;
"""


def test_only_the_barrier_is_ours():
    result = translate_source(CUDA, settings=Settings(libhipcxx=True))
    assert result.diagnostics == ()
    assert set(CUDA.splitlines()) - set(result.code.splitlines()) == {
        "#include <cuda/barrier>",
        "cuda::barrier<cuda::thread_scope_block>* ready;",
    }
    assert "\n#define HIPIFY_LIBHIPCXX\n" in result.code
    assert result.code.endswith("hipify::barrier<cuda::thread_scope_block>* ready;\n")


def test_without_it_what_we_lack_is_an_error():
    found = translate_source(CUDA).diagnostics
    assert [(each.line, each.severity) for each in found] == [(3, "error"), (5, "error")]
    assert "--libhipcxx" in found[0].message
