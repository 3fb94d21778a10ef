"""Where the text cannot tell a type the rules warn or take the safe way. libclang's answer decides."""

from hipify import engine
from hipify.edits import Span
from hipify.facts import ExpressionType, FileContext
from hipify.settings import Settings

POINTER = ExpressionType(("Handle", "CUdeviceptr", "unsigned long long"), False)


def translated(text, types=None):
    """`types` gives the type of each occurrence of an expression."""
    spans = {
        Span(start, start + len(expression)): known
        for expression, known in (types or {}).items()
        for start in range(len(text))
        if text.startswith(expression, start)
    }
    context = FileContext("main.cu", support_dir="hipify_support", types=spans if types else None)
    result = engine.translate(text.encode(), context, Settings())
    return result.data.decode(), [each.code for each in result.diagnostics if each.severity != "note"]


def test_driver_pointer_behind_an_unseen_typedef():
    text = "#include <cuda.h>\nvoid clear(Handle start) { cuMemsetD8(start + 8, 0, 1); }\n"
    assert translated(text)[1] == ["driver-pointer-unknown"]
    output, codes = translated(text, {"start": POINTER})
    assert "hipMemsetD8(hipify_either(hipify_address(start) + 8), 0, 1)" in output
    assert not codes


def test_overload_is_chosen_by_the_argument_type():
    text = (
        "#include <cuda.h>\nvoid check(cudaError_t);\nvoid check(CUresult);\n"
        "void run(Job job) { check(job.status); }\n"
    )
    assert translated(text)[1] == ["overload-unreachable"]
    output, codes = translated(text, {"job.status": ExpressionType(("CUresult", "cudaError_enum"), False)})
    assert "check_driver(job.status)" in output
    assert not codes


def test_one_braced_value_of_known_type_needs_no_helper():
    text = "void fill(Job job) { float3 v{job.level}; }\n"
    assert "v{hipify::braced<float3>(job.level)}" in translated(text)[0]
    assert "v{job.level, 0, 0}" in translated(text, {"job.level": ExpressionType(("float",), False)})[0]
    assert "v{job.level}" in translated(text, {"job.level": ExpressionType(("float3",), False)})[0]


def test_max_that_is_not_the_toolkits_needs_no_overloads():
    text = "Cost worst(Cost a, Cost b) { return max(a, b); }\n"
    assert "min_max.h" in translated(text)[0]
    assert "min_max.h" not in translated(text, {"max": ExpressionType(("Cost (Cost, Cost)",), False)})[0]
