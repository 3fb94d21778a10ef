import pytest

from tests.report.commands import hipify as hipify
from tests.report.commands import write
from tests.semantic.toolkit import HEADERS


@pytest.fixture
def toolkit(tmp_path, monkeypatch):
    write(tmp_path / "cuda", HEADERS)
    monkeypatch.setenv("CUDA_PATH", str(tmp_path / "cuda"))
    monkeypatch.delenv("CUDA_HOME", raising=False)
