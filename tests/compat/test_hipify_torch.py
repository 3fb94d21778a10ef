"""hipify_torch's command line, JSON files and CMake functions."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from hipify import support
from hipify.cli import main

FILES = {
    "p/k.cu": "#include <cuda_bf16.h>\n#include <k.h>\nint myFOOx;\n",
    "p/inc/k.h": "cudaError_t e;\n",
    "p/skip/a.cu": "cudaError_t e;\n",
    "p/other/b.cu": "cudaError_t e;\n",
    "map.json": '{"custom_map": {"FOO": "BAR", "<cuda_bf16.h>": "<hip/hip_bfloat16.h>"}}',
}


@pytest.fixture
def root(make_files, monkeypatch):
    monkeypatch.chdir(make_files(FILES))
    return Path.cwd()


def written(root):
    return sorted(str(path.relative_to(root)) for path in root.rglob("*hip*") if path.suffix != ".txt")


def test_command_line(root):
    lists = ["--header-include-dirs", "[inc]", "--ignores", "[*/skip/*;*/other/*]"]
    main(["torch", "--project-directory", "p", *lists, "--custom-map-json", "map.json"])
    assert json.loads(Path("hipify_output_dict_dump.txt").read_text()) == {
        f"{root}/p/k.cu": {"hipified_path": f"{root}/p/k.hip", "status": "[ok]"},
        f"{root}/p/inc/k.h": {"hipified_path": f"{root}/p/inc/k_hip.h", "status": "[ok]"},
    }
    assert (
        Path("p/k.hip")
        .read_text()
        .endswith("#include <hip/hip_bfloat16.h>\n#include <k_hip.h>\nint myBARx;\n")
    )


def test_config_file(root, make_files):
    config = {"project_directory": "../p", "output_directory": "../out", "includes": ["*/other/*"]}
    make_files({"etc/c.json": json.dumps(config)})
    main(["torch", "--config-json", "etc/c.json"])
    assert written(root) == ["out/other/b.hip"]


def test_listing_translates_nothing(root, capfd):
    main(["torch", "--project-directory", "p", "--includes", "*/skip/*", "--list-files-only"])
    assert capfd.readouterr().out == "p/skip/a.cu\n"
    assert written(root) == []


@pytest.mark.parametrize(
    ("option", "text", "message"),
    [
        ("--config-json", "{", "not valid JSON"),
        ("--config-json", "[]", "object is expected"),
        ("--config-json", "{}", '"project_directory" is missing'),
        ("--config-json", '{"project_directory": "p", "ignores": [1]}', "a list of strings"),
        ("--custom-map-json", '{"custom_map": {"a": 1}}', "values are strings"),
    ],
)
def test_bad_json_is_named(root, capfd, option, text, message):
    Path("bad.json").write_text(text)
    with pytest.raises(SystemExit, match="2"):
        main(["torch", "--project-directory", "p", option, "bad.json"])
    error = capfd.readouterr().err
    assert "bad.json: " in error and message in error
    assert written(root) == []


@pytest.mark.parametrize(
    "load", ['include("{}/HipifyTorch.cmake")', 'find_package(Hipify REQUIRED PATHS "{}")']
)
def test_cmake_functions(root, need, load):
    (root / "p").rename(root / "p é")
    (root / "p é/CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(p NONE)
        {load.format(support.FOLDER + "/cmake/package")}
        hipify(CUDA_SOURCE_DIR ${{PROJECT_SOURCE_DIR}} HEADER_INCLUDE_DIR inc
               IGNORES "*/skip/*" IGNORES "*/other/*" CUSTOM_MAP_FILE ../map.json)
        get_hipified_list("k.cu;skip/a.cu;${{PROJECT_SOURCE_DIR}}/other/b.cu" sources)
        file(WRITE ${{PROJECT_BINARY_DIR}}/sources "${{sources}}")
    """)
    env = os.environ | {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
    subprocess.run([need("cmake"), "-S", "p é", "-B", "build"], check=True, env=env)
    assert Path("build/sources").read_text() == f"{root}/p é/k.hip;{root}/p é/skip/a.cu;{root}/p é/other/b.cu"

    source = root / "p é/k.cu"
    source.write_text("int editedFOO;\n")
    subprocess.run(["cmake", "--build", "build"], check=True, env=env)
    assert "editedBAR" in source.with_suffix(".hip").read_text()
