"""The script that builds real projects calls none whole that lacks its GPU code."""

import pytest

from scripts.build_projects import Project, build


@pytest.mark.parametrize(
    ("command", "failure"),
    [
        ("echo amdhsa--gfx90a ncclSend > lib.a", ""),
        ("echo amdhsa--gfx90a > lib.a", "Builds without ncclSend"),
        ("echo ncclSend > lib.a", "Builds without amdhsa--gfx90a"),
        ("echo amdhsa--gfx90a ncclSend > lib.a && false", "Fails: see p.log"),
        ("true", "Fails: see p.log"),
    ],
)
def test_a_build_is_judged_by_its_product(tmp_path, command, failure):
    for folder in ("out/p", "toolkit"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "toolkit/env.sh").touch()
    assert build(Project("p", command, "lib.a", ["ncclSend"]), tmp_path) == failure
