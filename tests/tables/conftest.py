from functools import cache

import pytest

from scripts.tables import vendors


@cache
def declarations(prefix):
    return vendors.read_hip(prefix) | vendors.read_hip(prefix, vendors.HIP_TEMPLATE_HEADERS)


@pytest.fixture
def declared(toolchain):
    """What each release's headers declare, by name."""
    return declarations(toolchain.prefix)
