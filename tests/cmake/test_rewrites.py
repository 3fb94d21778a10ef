"""Single constructs. Each is also checked against the round-trip laws."""

import json

import pytest

from hipify import translate_source
from hipify.facts import SourceFolders, UsesLibrary
from hipify.flags.dialect import dialect_flags
from tests.cmake.projects import translated, translations

ROOT = "CMakeLists.txt"
PROJECT = "cmake_minimum_required(VERSION 3.21)\nproject(p CXX CUDA)\n"


def lawful(files, **options):
    files = {path: text.encode() for path, text in files.items()}
    once = translated(files, **options)
    assert translated(once, **options) == once
    assert translated(translated(once, reverse=True, **options), **options) == once
    return {path: data.decode() for path, data in once.items()}


def codes(text, **options):
    return [(d.line, d.code) for d in translations({ROOT: text.encode()}, **options)[ROOT].diagnostics]


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        (
            'try_run(R C b gpu.c CMAKE_FLAGS "-DLINK_LIBRARIES:STRING=${CUDA_FOO};m" -DA=1)',
            "try_run(R C b gpu.c CMAKE_FLAGS -DA=1 LINK_LIBRARIES ${CUDA_FOO};m"
            " COMPILE_DEFINITIONS -D__HIP_PLATFORM_AMD__)",
        ),
        ('set(CMAKE_CUDA_FLAGS "-arch=sm_70 -O2")', 'set(CMAKE_HIP_FLAGS "-O2")'),
        ('set(CMAKE_CUDA_FLAGS "-arch=sm_70" CACHE STRING "")', 'set(CMAKE_HIP_FLAGS "" CACHE STRING "")'),
        ('set(CMAKE_CUDA_FLAGS "-O2 \\\n  -arch=sm_70 \\\n  -w")', 'set(CMAKE_HIP_FLAGS "-O2 \\\n  -w")'),
        ('set(CMAKE_CUDA_FLAGS_${TYPE} "-dc")', 'set(CMAKE_HIP_FLAGS_${TYPE} "-fgpu-rdc")'),
        ("set(A ${CUDA_NVCC_FLAGS_${TYPE}})", "set(A ${HIP_CLANG_FLAGS_${TYPE}})"),
        ('set(A "-gencode;arch=compute_70,code=sm_70;-w")', 'set(A "-w")'),
        ('set(A -DX="a b" --extended-lambda)', 'set(A -DX="a b")'),
        ("set(A a # one\n  -arch=sm_70 # two\n  b)", "set(A a # one\n  # two\n  b)"),
        ("set(A a # one\n  -arch=sm_70)", "set(A a # one\n  )"),
        (
            'string(REPLACE "-lineinfo" "" A "${A}")',
            'string(REPLACE "-Xarch_device -gline-tables-only" "" A "${A}")',
        ),
        ("append_once(FLAGS -Xcudafe --x)", "append_once(FLAGS -Qunused-arguments)"),
        ('add_compile_options("-Xcompiler=-Wall -Wextra")', 'add_compile_options("SHELL:-Wall -Wextra")'),
        ('add_compile_options(-Xcudafe "--a --b" -w)', "add_compile_options(-w)"),
        (
            'add_compile_options("$<IF:$<CONFIG:Debug>,-G,-arch=sm_70>")',
            'add_compile_options("$<IF:$<CONFIG:Debug>,SHELL:-Xarch_device -g,>")',
        ),
        ('set(CMAKE_EXE_LINKER_FLAGS "-lcufft -lm")', 'set(CMAKE_EXE_LINKER_FLAGS "-lhipfft -lm")'),
        ("set(A $<COMPILE_LANGUAGE:CXX,CUDA>)", "set(A $<COMPILE_LANGUAGE:CXX,HIP>)"),
        ("set(A $<CUDA_COMPILER_ID:NVIDIA>)", "set(A $<HIP_COMPILER_ID:Clang>)"),
        ("set(A $<TARGET_PROPERTY:t,CUDA_STANDARD>)", "set(A $<TARGET_PROPERTY:t,HIP_STANDARD>)"),
        ("set(CUDA_STANDARD 17)", "set(CUDA_STANDARD 17)"),
        ("set(CMAKE_CUDA_STANDARD 03)", "set(CMAKE_HIP_STANDARD 11)"),
        ("set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)", ""),
        ("a(-DCMAKE_CUDA_COMPILER=@CMAKE_CUDA_COMPILER@)", "a(-DCMAKE_HIP_COMPILER=@CMAKE_HIP_COMPILER@)"),
        ("if(A)\n  set(CMAKE_CUDA_ARCHITECTURES 70)\nelse()\nendif()", ""),
        ("if(A)\nendif()", "if(A)\nendif()"),
        (
            "set_property(SOURCE a.cpp PROPERTY LANGUAGE CUDA)",
            "set_property(SOURCE a.cpp PROPERTY LANGUAGE HIP)",
        ),
        (
            "find_library(L nvvm)\ntarget_link_libraries(a ${L} m)",
            "find_library(L nvvm)\ntarget_link_libraries(a m)",
        ),
        ("set(CMAKE_CUDA_FLAGS \"-Xcompiler '-w -g'\")", 'set(CMAKE_HIP_FLAGS "-w -g")'),
        (
            "add_compile_options(--threads 4 -Werror -Wall --coverage)",
            "add_compile_options(-Werror -Wall --coverage)",
        ),
        ("list(TRANSFORM A PREPEND -Xcompiler=)", 'list(TRANSFORM A PREPEND "")'),
        ('list(TRANSFORM A PREPEND "-Xlinker=")', 'list(TRANSFORM A PREPEND "-Wl,")'),
        ('list(TRANSFORM A PREPEND "-I")', 'list(TRANSFORM A PREPEND "-I")'),
        ('list(JOIN A " -Xcompiler " B)', 'list(JOIN A " " B)'),
        (
            r'string(REGEX REPLACE "(.+)" "-Xcompiler=\\1" B ${A})',
            r'string(REGEX REPLACE "(.+)" "\\1" B ${A})',
        ),
        ('prepend(B "-Xcudafe --diag_warning=" ${A})', 'prepend(B "-Wno-dropped=" ${A})'),
        ('set(A "${A} -Xcompiler -fPIC ")', 'set(A "${A} -fPIC ")'),
        ("list(TRANSFORM A PREPEND -arch=sm_ OUTPUT_VARIABLE B)", 'set(B "")'),
        ('string(REGEX REPLACE "(.+)" "-gencode=\\\\1" B ${A})', 'set(B "")'),
        (
            'cuda_find_library_local_first(L cufft "")',
            "find_library(L NAMES hipfft HINTS ${hip_LIB_INSTALL_DIR})",
        ),
        ("link_libraries(CUDA::cufft${STATIC_SUFFIX})", "link_libraries(hip::hipfft)"),
        (r'set(CMAKE_CUDA_FLAGS "-Xcompiler \"-w,-DA=1\"")', 'set(CMAKE_HIP_FLAGS "-w -DA=1")'),
        ('set(CMAKE_CUDA_FLAGS "-ffast-math")', 'set(CMAKE_HIP_FLAGS "-Xarch_host -ffast-math")'),
        ("set(A -DS=THRUST_DEVICE_SYSTEM_CUDA)", "set(A -DS=THRUST_DEVICE_SYSTEM_HIP)"),
        ("include(FindCUDA)", "find_package(hip)"),
        ("link_libraries(CUDA::cudart CUDA::cuda_driver)", "link_libraries(hip::host)"),
    ],
)
def test_construct(cuda, hip):
    assert lawful({ROOT: f"{cuda}\n"})[ROOT].strip() == hip


def test_packages_are_found_for_the_libraries_below_each_folder():
    find = "find_package(CUDAToolkit)\n"
    files = {ROOT: find, f"a/{ROOT}": find, f"b/{ROOT}": "link_libraries(CUDA::cufft)\n"}
    result = lawful(files)
    assert result[ROOT] == "find_package(hip)\nfind_package(hipfft)\n"
    assert result[f"a/{ROOT}"] == "find_package(hip)\n"


def test_flags_follow_a_variable_from_another_file():
    use = PROJECT + "add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:${EXTRA}>)\n"
    result = lawful({ROOT: use, "options.cmake": "set(EXTRA -keep)\nset(OTHER -keep)\n"})
    assert result["options.cmake"] == "set(EXTRA -save-temps)\nset(OTHER -keep)\n"


def test_legacy_targets_enable_the_language_when_it_was_found_beside_them_or_in_a_function():
    for finder in ("find_package(CUDA)\n", "function(f)\nfind_package(CUDA)\nendfunction()\n"):
        result = lawful({ROOT: "", f"a/{ROOT}": finder, f"b/{ROOT}": "cuda_add_library(b b.cu)\n"})
        assert "enable_language(HIP)" in result[f"b/{ROOT}"]
        assert ("enable_language" in result[f"a/{ROOT}"]) == ("function" not in finder)


def test_config_of_a_legacy_project_finds_what_its_targets_now_name():
    root = "find_package(CUDA REQUIRED)\nlink_libraries(${CUDA_CUFFT_LIBRARIES})\n"
    result = lawful({ROOT: root, "PConfig.cmake.in": "include(PTargets.cmake)\n"})
    assert "find_dependency(hip)\nfind_dependency(hipfft)\ninclude(PTargets" in result["PConfig.cmake.in"]


def test_driver_library_comes_back_where_the_project_uses_its_api():
    back = translated({ROOT: b"link_libraries(hip::host)"}, reverse=True, facts=[UsesLibrary("driver")])
    assert back[ROOT] == b"link_libraries(CUDA::cudart CUDA::cuda_driver)"


def test_glob_still_matches_the_files_that_keep_their_names():
    files = {ROOT: b"file(GLOB S *.cu)\nfile(GLOB T *.cu*)", "a.cu": b"", "b.cu": b"", "b.hip": b""}
    assert (
        translated(files, renames={"a.cu": "a.hip"})[ROOT]
        == b"file(GLOB S *.cu *.hip)\nfile(GLOB T *.cu* *.hip)"
    )


def test_default_architectures_stay_text():
    result = translated({ROOT: b"project(p CUDA)"}, gpu_architectures=("gfx90a:xnack+", '${x}")'))
    assert b'hipify_prepare_hip(gfx90a:xnack+ "\\${x}\\")")' in result[ROOT]


def test_a_file_on_its_own_spells_out_the_architecture_and_the_dialect():
    text = "project(p CXX CUDA)\nadd_custom_command(OUTPUT a COMMAND ${CMAKE_CUDA_COMPILER} -c a.cu)\n"
    text = "cmake_minimum_required(VERSION 3.21)\n" + text
    there = translate_source(text, path=ROOT).code
    assert "set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE" in there
    assert there.count(" ".join(dialect_flags())) == 2
    assert translate_source(there, path=ROOT, reverse=True).code == text


def test_invalid_cmake_is_kept_and_reported_only_if_it_concerns_cuda():
    assert translated({ROOT: b"project(p CUDA"})[ROOT] == b"project(p CUDA"
    assert codes("project(p CUDA") == [(1, "cmake-syntax")]
    assert codes("project(p") == []


def test_nesting_has_a_limit():
    def nested(depth):
        return "if(a)\n" * depth + "find_package(OptiX) # for CUDA\n" + "endif()\n" * depth

    assert codes(nested(200)) == [(201, "cmake-package-unsupported")]
    assert [code for _, code in codes(nested(201))] == ["cmake-syntax"]


def test_what_a_probe_cannot_ask_of_rocm_is_reported():
    text = (
        "pkg_check_modules(N nppc)\nfind_path(N npp.h)\ncheck_function_exists(cudaCreateSurfaceObject2 A)\n"
    )
    text += 'check_function_exists(cuParamSetv B)\nfile(READ "${CUDA_INCLUDE}/cuda.h" TEXT)'
    expected = ["untranslated", "package-unsupported", None, "untranslated", "compiler-probe"]
    assert codes(text) == [(line, f"cmake-{code}") for line, code in enumerate(expected, 1) if code]


def test_libraries_that_a_target_implied_are_linked_if_the_sources_use_them():
    text = "find_package(CUDAToolkit)\nlink_libraries(CUDA::cusolver)\n"
    result = lawful({ROOT: text}, facts=[UsesLibrary("cusparse")])[ROOT]
    assert result.endswith("find_package(hipsparse)\nlink_libraries(roc::hipsolver roc::hipsparse)\n")
    assert "hipblas" not in result


def test_ignored_codes_are_not_reported():
    assert codes("find_package(OptiX)") == [(1, "cmake-package-unsupported")]
    assert codes("find_package(OptiX)", ignore=("cmake-package-unsupported",)) == []


@pytest.mark.parametrize(
    ("cuda", "hip"),
    [
        ("a()\n\n# GPUs\nset(CMAKE_CUDA_ARCHITECTURES 70) # Volta\n\nb()\n", "a()\n\nb()\n"),
        ("a()\n# Settings\nset(CMAKE_CUDA_ARCHITECTURES 70)\nb()\n", "a()\n# Settings\nb()\n"),
        ("# Licence\nset(CMAKE_CUDA_ARCHITECTURES 70)\n\nb()\n", "# Licence\n\nb()\n"),
        ("a()\n# The compiler\nif(A)\n  set(CMAKE_CUDA_COMPILER nvcc)\nendif()\n", "a()\n"),
        ("if(A)\n  set(F -w -arch=sm_70)\nelse()\n  set(F -w)\nendif()\nb()\n", "set(F -w)\nb()\n"),
        ("if(A)\n  a()\nelse()\n  a()\nendif()\n", "if(A)\n  a()\nelse()\n  a()\nendif()\n"),
    ],
)
def test_nothing_is_left_over_from_what_is_removed(cuda, hip):
    assert lawful({ROOT: cuda})[ROOT] == hip


def test_support_headers_are_installed_once_and_not_by_a_third_party():
    loop = "foreach(H a.h b.h)\n  install(FILES ${H} DESTINATION include)\nendforeach()\n"
    result = lawful({ROOT: PROJECT + loop, f"fmt/{ROOT}": "project(fmt)\n" + loop})
    assert loop + "install(SCRIPT" in result[ROOT]
    assert result[f"fmt/{ROOT}"] == "project(fmt)\n" + loop


def test_headers_from_folders_without_cuda_need_no_support():
    install = "file(GLOB H *.h)\ninstall(FILES ${H} DESTINATION include)\n"
    files = {ROOT: PROJECT, f"gpu/{ROOT}": install, f"io/{ROOT}": install}
    result = lawful(files, facts=[SourceFolders(frozenset({"", "gpu"}))])
    assert "install(SCRIPT" in result[f"gpu/{ROOT}"] and result[f"io/{ROOT}"] == install


def test_legacy_flags_of_a_projects_own_configuration_are_kept():
    text = "find_package(CUDA)\nset(CUDA_NVCC_FLAGS_PROFILING -w)\ncuda_add_library(a a.cu)\n"
    assert "$<$<CONFIG:PROFILING>:${HIP_CLANG_FLAGS_PROFILING}>" in lawful({ROOT: text})[ROOT]


def test_presets_follow():
    def presets(language, flags):
        variables = {
            f"CMAKE_{language}_FLAGS": flags,
            f"CMAKE_{language}_FLAGS_DEBUG": {"type": "STRING", "value": flags},
            "CMAKE_CUDA_COMPILER": "/usr/local/cuda/bin/nvcc",
        }
        return {
            "CMakePresets.json": json.dumps({"configurePresets": [{"cacheVariables": variables}]}, indent=2)
        }

    cuda = presets("CUDA", '-arch=sm_70 -rdc=true -DNAME="a b" $env{MORE}')
    assert lawful(cuda) == presets("HIP", '-fgpu-rdc -DNAME="a b" $env{MORE}')


def test_a_skipped_rule_is_skipped_both_ways():
    skipped = {"skip_rules": ("cmake.libraries",)}
    there = translated({ROOT: b"link_libraries(CUDA::cufft ${CMAKE_CUDA_FLAGS})"}, **skipped)
    assert there[ROOT] == b"link_libraries(CUDA::cufft ${CMAKE_HIP_FLAGS})"
    back = translated({ROOT: b"link_libraries(hip::hipfft ${CMAKE_HIP_FLAGS})"}, reverse=True, **skipped)
    assert back[ROOT] == b"link_libraries(hip::hipfft ${CMAKE_CUDA_FLAGS})"


def test_a_copy_of_findcuda_is_left_alone():
    files = {"cmake/FindCUDA.cmake": b"set(CMAKE_CUDA_FLAGS -G)"}
    assert translated(files) == files
