"""Headers of real projects, which C reads too or which hold only a part of a class."""

from hipify import translate_tree
from hipify.report.roundtrip import write_files

MAIN = b'#include <cuda_runtime.h>\n#include "shared.h"\nfloat2 z;\n'


def translated(folder, header, *sources):
    write_files(folder / "in", {"shared.h": header.encode()} | dict.fromkeys(sources, MAIN))
    report = translate_tree(folder / "in", folder / "out")
    codes = [each.code for each in report.diagnostics if each.severity != "note"]
    return (folder / "out/shared.h").read_text(), codes


def test_what_c_reads_gets_no_call_of_a_template(tmp_path):
    boxed = "#define BOXED(T, v) (T){ v }\n"
    header = f"{boxed}#ifdef __cplusplus\n{boxed.replace('BOXED', 'OTHER')}#endif\n"
    text, codes = translated(tmp_path, header, "a.cu", "b.c")
    assert boxed in text and text.count("hipify::braced") == 1 and not codes


def test_the_operator_of_a_class_that_is_out_of_view(tmp_path):
    header = "INLINE Quad& Quad::operator++() { return *this; }\n"
    assert translated(tmp_path, header, "a.cu") == (header, [])


def test_short_braces_are_completed_for_functors_and_lambdas(tmp_path):
    header = """
        struct Norm { Norm(int2 size); float operator()(float2 p) const; };
        inline float use(Norm norm) {
          auto last = [](float3 p) { return p.z; };
          return norm({1.f}) + last({1.f, 2.f}) + Norm({3})({4.f});
        }"""
    assert (
        "norm({1.f, 0}) + last({1.f, 2.f, 0}) + Norm({3, 0})({4.f, 0})"
        in translated(tmp_path, header, "a.cu")[0]
    )
