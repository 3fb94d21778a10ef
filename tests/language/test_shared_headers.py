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


def test_a_test_for_nvcc_is_reported_in_a_header_that_a_macro_includes(tmp_path):
    chain = b"#if defined(__NVCC__)\n#define COMPILER 1\n#elif defined(__HIP__)\n#define COMPILER 2\n#endif\n"
    check = '#include "compiler.h"\n#if COMPILER != {}\n#error wrong compiler\n#endif\n'
    files = {
        "compiler.h": chain,
        "cuda/check.h": check.format(1).encode(),
        "hip/check.h": check.format(2).encode(),
    }
    write_files(tmp_path, files | {"a.cu": b"#include BACKEND(check.h)\n"})
    found = [(each.path, each.line, each.code) for each in translate_tree(tmp_path).diagnostics]
    assert found == [("cuda/check.h", 3, "error-reached")]


def test_this_is_supplied_only_for_a_method_that_a_dependent_base_hides(tmp_path):
    header = """
        __device__ int also_free();
        struct Root { __device__ int far_up(), also_free(), brought_in(), max(int, int); };
        template <int n> struct List : Root { using Root::far_up; static __device__ int no_object(); };
        template <int n> struct Heap : List<n> { using List<n>::brought_in; __device__ int top(); };
        template <int n> __device__ int Heap<n>::top() {
          return far_up() + also_free() + brought_in() + max(1, 2) + no_object();
        }"""
    text = translated(tmp_path, header, "a.cu")[0]
    assert "this->far_up()" in text and text.count("this->") == 1


def test_glm_is_told_of_the_device_though_the_project_has_a_copy(tmp_path):
    write_files(tmp_path / "in", {"external/glm/glm.hpp": b""})
    assert "hipify_support/glm.h" in translated(tmp_path, "#include <glm/glm.hpp>\n", "a.cu")[0]


def test_glms_pointers_are_defined_as_they_are_declared(tmp_path):
    text = translated(tmp_path, "#include <glm/glm.hpp>\n#include <glm/gtc/type_ptr.hpp>\n", "a.cu")[0]
    assert '#include "hipify_support/glm_pointers.h"\n#include <glm/gtc/type_ptr.hpp>' in text


def test_a_declaration_behind_a_switch_lends_its_qualifiers_unless_there_is_a_choice(tmp_path):
    declarations = b"""
        #ifdef WITH_GPU
        struct S { __host__ __device__ int sure(); };
        #endif
        #ifdef ON_GPU
        struct T { __device__ int unsure(); };
        #else
        struct T { int unsure(); };
        #endif"""
    write_files(tmp_path / "in", {"classes.h": declarations})
    header = '#include "classes.h"\nint S::sure() { return 1; }\nint T::unsure() { return 1; }\n'
    text = translated(tmp_path, header, "a.cu")[0]
    assert "HIPIFY_ALSO_DEVICE HIPIFY_ALSO_HOST S::sure" in text and "int T::unsure" in text


def test_options_that_two_files_define_come_out_once(tmp_path):
    header = b"#include <cublas_v2.h>\ncublasHandle_t handle;\n"
    source = b'#include <math.h>\n#include <cublas_v2.h>\n#include "shared.h"\n'
    write_files(tmp_path / "in", {"shared.h": header, "a.cpp": source})
    translate_tree(tmp_path / "in", tmp_path / "out")
    report = translate_tree(tmp_path / "out", tmp_path / "back", reverse=True)
    assert not report.diagnostics
    assert (tmp_path / "back/shared.h").read_bytes() == header
