import os
from pathlib import Path

import pytest

from tests.conftest import missing


@pytest.fixture(scope="session")
def torch_utils():
    """The `torch/utils` folder of a PyTorch wheel. PyTorch itself need not be installed."""
    folder = Path(os.environ.get("TORCH_UTILS", "/nonexistent"))
    if not (folder / "hipify/hipify_python.py").is_file():
        missing("TORCH_UTILS does not name the torch/utils folder of a PyTorch wheel")
    return folder


@pytest.fixture
def make_files(tmp_path):
    def make(files):
        for name, text in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path

    return make
