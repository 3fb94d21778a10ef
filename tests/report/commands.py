"""Run hipify's commands in this process, in a folder of the test's own."""

from pathlib import Path
from typing import NamedTuple

import pytest

from hipify.cli import main

PORTABLE = "#include <cuda_runtime.h>\nint main() {\n  float *p;\n  cudaMalloc(&p, 4);\n  cudaFree(p);\n}\n"
UNSUPPORTED_CALL = "void launch() { cudaGraphSetConditional(0, 1); }\n"


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def hipify(tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            main(list(map(str, arguments)))
            status = 0
        except SystemExit as stop:
            status = stop.code
        return Run(status, *(stream.decode(errors="surrogateescape") for stream in capfdbinary.readouterr()))

    return run


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def replace_in(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))
