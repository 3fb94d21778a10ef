import pytest

from scripts.tables import vendors


@pytest.fixture(scope="session")
def declared(rocm):
    """What ROCm's headers declare, by name."""
    return vendors.read_hip(rocm) | vendors.read_hip(rocm, vendors.HIP_TEMPLATE_HEADERS)
