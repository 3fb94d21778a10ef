"""The edges of the warp rules. The corpus has the main forms."""

import pytest

from hipify import engine
from hipify.facts import FileContext
from hipify.rewrite.warp_calls import INTRINSICS
from hipify.settings import Settings
from hipify.tables.names import name_table


def translated(text, reverse=False, **settings):
    context = FileContext("a.cu", reverse=reverse, support_dir="hipify_support")
    return engine.translate(text.encode(), context, Settings(**settings))


def kernel(body):
    return f"__global__ void kernel(int* p, volatile int* flag, int n) {{\n{body}\n}}\n"


def warnings(text, **settings):
    return [d.code for d in translated(text, **settings).diagnostics if d.severity != "note"]


def test_the_rule_and_the_table_name_the_same_intrinsics():
    rows = [row for row in name_table(Settings()).rows() if row.support == "warp_intrinsics.h"]
    assert {(row.cuda, row.hip) for row in rows} == {
        (word.decode(), "hipify_" + word.decode()[2:]) for word in INTRINSICS
    }


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("p.warpSize = 32;", "p.warpSize = 32;"),
        ("Options o = {.warpSize = 8};", "Options o = {.warpSize = 8};"),
        ("cub::WarpScan<Pair<A, B>> s;", "hipcub::WarpScan<Pair<A, B>, hipify_warp_size> s;"),
        ("cub::WarpExchange<T, (a < b)> e;", "hipcub::WarpExchange<T, (a < b), hipify_warp_size> e;"),
        ("cub::WarpLoad<T, 4, A, 16> l;", "hipcub::WarpLoad<T, 4, A, 16> l;"),
        ("cub::WarpScan<If<(4 > n), A, B>> s;", "hipcub::WarpScan<If<(4 > n), A, B>, hipify_warp_size> s;"),
        ("using cub::WarpScan; WarpScan<A> s;", "WarpScan<A, hipify_warp_size> s;"),
        ("namespace c = cub; namespace d = c; d::WarpScan<A> s;", "d::WarpScan<A, hipify_warp_size> s;"),
        ("\n#define NS cub\nNS::WarpScan< A > s;", "NS hipcub\nNS::WarpScan< A, hipify_warp_size > s;"),
        ("WarpReduce<int> mine;", "WarpReduce<int> mine;"),
    ],
)
def test_rewrite_and_its_way_back(cuda, hip):
    original = f"void f() {{ {cuda} }}\n"
    output = translated(original).data.decode()
    assert hip in output
    assert cuda in translated(output, reverse=True).data.decode()


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("n = at::properties()->warpSize;", "n = hipify_warp_size_of(*at::properties());"),
        ("n = (*p).warpSize;", "n = hipify_warp_size_of((*p));"),
        ("n = a.b[i + 1].c.warpSize - 1;", "n = hipify_warp_size_of(a.b[i + 1].c) - 1;"),
        ("n = n & p.warpSize;", "n = n & hipify_warp_size_of(p);"),
        ("if (p.warpSize == 32) n = 1;", "if (hipify_warp_size_of(p) == 32) n = 1;"),
        ("f(p.warpSize, q->warpSize);", "f(hipify_warp_size_of(p), hipify_warp_size_of(*q));"),
        ("\n#define WIDTH(p) (p.warpSize)\n", "\n#define WIDTH(p) (hipify_warp_size_of(p))\n"),
        ("cuDeviceGetAttribute(p, a, d); cuInit(0);", "hipify_get_attribute(p, a, d); hipInit(0);"),
    ],
)
def test_queries_as_the_first_release_wrote_them_go_back(cuda, hip):
    assert cuda in translated(f"void f() {{ {hip} }}\n", reverse=True).data.decode()


@pytest.mark.parametrize(
    ("body", "is_reported"),
    [
        ("auto* device = at::properties(); return device->warpSize;", True),
        ("return (*at::properties()).warpSize;", True),
        ("return own().warpSize;", False),
        ("cudaDeviceProp device; fill(&device); return device.warpSize;", False),
    ],
)
def test_a_warp_size_that_a_library_asked_for_is_reported(body, is_reported):
    assert warnings(f"cudaDeviceProp own();\nint f() {{ {body} }}") == ["warp-width-exposed"] * is_reported


@pytest.mark.parametrize(
    "loop",
    [
        "while (atomicExch(p, 1)) {}",
        "while (atomicCAS(&p[f(n)], FREE, 1) != FREE) { tries++; }",
        "while (flag[n] != 1);",
        "while (*(volatile int*)p < n) { __nanosleep(20); }",
        "while (counter.load(order) < n) continue;",
        "int seen; do seen = *flag; while (seen < n);",
        "for (;;) { if (*flag == n) break; }",
        "again: if (atomicCAS(p, 0, 1)) goto again;",
        "for (int ns = 8; atomicCAS(p, 0, 1); ns = min(2 * ns, 256)) __nanosleep(ns);",
        "while (true) { int seen = *flag; if (seen) { *p = seen; return; } __nanosleep(n *= 2); }",
        "bool ready = false; while (!ready) { if (*flag) ready = true; }",
        "int expected = 0; while (!lock.compare_exchange_weak(expected, 1)) expected = 0;",
        "typedef volatile int Flag; Flag* other = p; while (!*other);",
        "\n#define TRY(lock) (atomicCAS(lock, 0, 1) == 0)\nwhile (!TRY(p));",
        'do asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(n) : "l"(p)); while (!n);',
    ],
)
def test_waiting_is_reported(loop):
    assert warnings(kernel(loop)).count("spin-wait") == 1


@pytest.mark.parametrize(
    "loop",
    [
        "while ((old = atomicCAS(p, seen, seen + 1)) != seen) seen = old;",
        "while (!value.compare_exchange_weak(old, old + value.load()));",
        "while ((n = atomicAdd(p, 1)) < 100) work(n);",
        "while (flag[n] < 0) n++;",
        "while (true) { int old = atomicCAS(p + n, EMPTY, 1); if (old == EMPTY) return; n = (n + 1) % 64; }",
        "for (int tries = 0; tries < 100 && atomicExch(p, 1); ++tries);",
        "for (;;) { int old = *flag; if (atomicCAS(p, old, old * 2) == old) break; }",
        "do { work(); __syncthreads(); } while (*flag);",
    ],
)
def test_a_loop_that_gets_on_by_itself_is_not(loop):
    assert "spin-wait" not in warnings(kernel(loop))


TAKE, RELEASE = "while (atomicCAS(p, 0, 1));", "atomicExch(p, 0);"


@pytest.mark.parametrize(
    "body",
    [
        f"{TAKE} __syncthreads(); {RELEASE}",
        f"{TAKE} if (n) {{ {RELEASE} }}",
        f"for (;;) {{ {TAKE} if (n) {{ {RELEASE} break; }} {RELEASE} }}",
        f"if (n) {{ {TAKE} if (*flag) {{ {RELEASE} return; }} {RELEASE} }}",
        f"\n#define LEAVE return\n{TAKE} if (n) LEAVE; {RELEASE}",
        f"{TAKE}\n#ifdef EARLY\n{RELEASE}\n#endif",
        f"for (int i = 0; i < n;) if (!atomicExch(p, 1)) {{ {RELEASE} if (*flag) goto out; i++; }} out:;",
    ],
)
def test_a_lock_that_lanes_cannot_take_in_turns_is_reported(body):
    assert b"in_turns" not in translated(kernel(body)).data
    assert warnings(kernel(body)) == ["spin-wait"]


@pytest.mark.parametrize(
    "body",
    [
        f"\n#define UNLOCK() atomicExch(p, 0)\n{TAKE} UNLOCK();",
        f"for (;;) {{ while (*(volatile int*)p); if (!atomicExch(p, 1)) break; }} {RELEASE}",
        "int free = 0; while (!lock.compare_exchange_weak(free, 1)) free = 0; lock.store(0);",
    ],
)
def test_lanes_take_turns_and_reverse_undoes_it(body):
    output = translated(kernel(body)).data.decode()
    assert "in_turns" in output and warnings(kernel(body)) == []
    assert translated(output, reverse=True).data.decode() == kernel(body)


def test_a_function_that_returns_with_a_lock_is_reported_where_it_is_not_released():
    text = f"__device__ void take(int* p) {{ {TAKE} }}\n" + kernel("take(p);")
    assert [(d.line, d.code) for d in translated(text).diagnostics if d.severity != "note"] == [
        (3, "spin-wait")
    ]


@pytest.mark.parametrize(
    ("guard", "is_reported"),
    [
        ("if (!threadIdx.x)", False),
        ("if (threadIdx.x > 0) return;", False),
        ("if (n && blockDim.x - 1 == threadIdx.x)", False),
        ("if (threadIdx.x != 0) n++; else", False),
        ("if (cooperative_groups::this_thread_block().thread_rank() == 0)", False),
        ("if (threadIdx.x % 32 == 0)", True),
        ("if (threadIdx.x == 0 || n)", True),
        ("if (threadIdx.x == p[threadIdx.x])", True),
        ("n = threadIdx.y; if (threadIdx.x == 0)", True),
        ("if (threadIdx.x == 32) *flag = 1; else if (threadIdx.x == 0)", True),
    ],
)
def test_one_thread_of_a_block_may_wait_for_other_blocks(guard, is_reported):
    assert warnings(kernel(f"{guard} while (!*flag);")) == ["spin-wait"] * is_reported


@pytest.mark.parametrize(
    ("value", "is_reported"),
    [
        ("threadIdx.x & 1", True),
        ("p[threadIdx.x + blockIdx.x * n]", True),
        ("(threadIdx.x + blockIdx.x * n) / warpSize", False),
        ("threadIdx.x < 32", False),
        ("threadIdx.y", False),
        ("__any_sync(~0u, p[threadIdx.x])", False),
        ("blockIdx.x + n", False),
    ],
)
def test_rival_warp_calls_are_reported_only_where_lanes_can_part(value, is_reported):
    body = f"int side = {value};\n*p = side ? __shfl_sync(~0u, n, 0) : __shfl_sync(~0u, *p, 1);"
    assert warnings(kernel(body)) == ["divergent-warp-call"] * is_reported


def test_a_warp_transpose_is_reported_where_it_has_to_stay_distinct():
    text = """#include <cub/cub.cuh>
    int cost(int how) {
      return how == cub::BLOCK_LOAD_TRANSPOSE ? 2 : how == cub::BLOCK_LOAD_WARP_TRANSPOSE;
    }"""
    assert b"hipcub::BLOCK_LOAD_WARP_TRANSPOSE" in translated(text).data
    assert warnings(text) == ["warp-width-exposed"]


def test_native_warps_report_a_wide_ballot_that_is_counted_narrowly():
    body = "auto votes = __ballot_sync(~0u, n);\n*p = __popc(votes) + __popcll(votes);"
    assert warnings(kernel(body), warp="native") == ["warp-native-width"]


def test_a_file_written_for_hip_keeps_its_wavefronts():
    text = "#include <hip/hip_runtime.h>\n#include <hip/hip_cooperative_groups.h>\n" + kernel(
        "*p = __shfl_down(n, warpSize / 2) + __ballot(n) + cooperative_groups::coalesced_threads().size();"
    )
    assert translated(text).data.decode() == text


@pytest.mark.parametrize("warp", ["32", "native"])
def test_a_file_cut_off_anywhere_is_no_fault_of_a_rule(warp):
    text = "using namespace cub;\n" + kernel(
        "if (threadIdx.x) { __syncwarp(); __syncthreads(); return; } else { __syncwarp(); __syncthreads(); }"
        "WarpLoad<int, 2> l; n = a->warpSize + ShuffleUp<8>(n); do { n = *flag; } while (n);"
        "cudaDeviceGetAttribute(p, cudaDevAttrWarpSize, 0); cooperative_groups::this_cluster();"
    )
    for length in range(len(text)):
        for piece in (text[:length], text[length:]):
            assert "internal-error" not in warnings(piece, warp=warp), piece


def test_a_branch_for_hip_follows_the_projects_overload_to_its_new_name():
    text = """__device__ Half __shfl_up(Half value, unsigned delta);
    #ifdef USE_ROCM
    #define BOTH(value) __shfl_up(value, 1) + __shfl_down(value, 1)
    #endif
    """
    assert b"hipify_shfl_up(value, 1) + __shfl_down(value, 1)" in translated(text, warp="native").data
