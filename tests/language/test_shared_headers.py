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
