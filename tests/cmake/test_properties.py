"""What holds for any CMake file, on files that are put together at random."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hipify.cmake.parser import parse
from tests.cmake.projects import translated, translations

ROOT = "CMakeLists.txt"
FLAGS = st.lists(
    st.sampled_from(
        [
            *(
                "-O3",
                "-DX=1",
                "-G",
                "-lineinfo",
                "--use_fast_math",
                "--extended-lambda",
                "-arch=sm_80",
                "${MORE}",
            ),
            *("-gencode arch=compute_80,code=sm_80", "-Xcompiler -Wall,-fPIC", "-Xptxas=-v", "-rdc=true"),
        ]
    ),
    min_size=1,
    max_size=4,
).map(" ".join)
TEMPLATES = [
    "enable_language(CUDA)",
    "find_package(CUDAToolkit 11 REQUIRED)",
    "find_package(CUDA)",
    "set(CMAKE_CUDA_ARCHITECTURES 70 80)",
    'set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} FLAGS...")',
    "list(APPEND CUDA_NVCC_FLAGS FLAGS...)",
    "target_compile_options(a PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:FLAGS...>)",
    'target_compile_options(a PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:FLAGS...>")',
    "add_custom_command(OUTPUT m COMMAND ${CMAKE_CUDA_COMPILER} FLAGS... -fatbin m.cu)",
    "add_library(a STATIC a.cu a.cuh b.cpp)",
    "add_executable(b ${SOURCES})",
    "cuda_add_library(c c.cu OPTIONS FLAGS...)",
    "target_link_libraries(a PUBLIC CUDA::cudart CUDA::cublas)",
    "target_link_libraries(b PRIVATE cufft ${CUDA_LIBRARIES})",
    "target_include_directories(a PUBLIC ${CUDAToolkit_INCLUDE_DIRS})",
    "set_target_properties(a PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_STANDARD 17)",
    'message("${CUDAToolkit_VERSION}")',
]
COMMANDS = st.builds(lambda text, flags: text.replace("FLAGS...", flags), st.sampled_from(TEMPLATES), FLAGS)
STATEMENTS = st.builds(
    lambda command, form: form.replace("...", command),
    COMMANDS,
    st.sampled_from(
        ["...\n", "\n# remark\n...\n", "... # remark\n", "# apart\n\n...\n", "if(OPTION)\n  ...\nendif()\n"]
    ),
)
HEADS = ["", "cmake_minimum_required(VERSION 3.10)\nproject(p CXX)\n", "project(p CXX CUDA)\n"]
FILES = st.builds(
    lambda head, statements, newline: (head + "".join(statements)).replace("\n", newline).encode(),
    st.sampled_from(HEADS),
    st.lists(STATEMENTS, max_size=7),
    st.sampled_from(["\n", "\r\n"]),
)


@settings(max_examples=150)
@given(FILES)
def test_translation_is_valid_keeps_comments_and_obeys_the_laws(data):
    first = translations({ROOT: data})[ROOT]
    assert not {"internal-error", "cmake-syntax"} & {d.code for d in first.diagnostics}
    parse(first.data)
    assert first.data.count(b"# apart") == data.count(b"# apart")
    assert first.data.count(b"\r") == (first.data.count(b"\n") if b"\r" in data else 0)
    once = {ROOT: first.data}
    assert translated(once) == once
    assert translated(translated(once, reverse=True)) == once


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*'()"#\\;@$ \n', "set(", "if(", "${a}", "$<", ">", "[[", "]]", "é", "x"])))
def test_text_without_cuda_keeps_every_byte(pieces):
    files = {ROOT: "".join(pieces).encode()}
    assert translated(files) == files
