"""Where the shipped files are found."""

import runpy
import shutil

import pytest

from digitpad import places


@pytest.mark.parametrize(
    "resources", ["resources", "digitpad/resources"], ids=["checkout", "wheel"]
)
def test_resources_are_found_beside_the_package_or_inside_it(resources, tmp_path):
    (tmp_path / "digitpad").mkdir()
    (tmp_path / resources).mkdir()
    copy = shutil.copy(places.__file__, tmp_path / "digitpad")
    assert runpy.run_path(copy)["RESOURCES"].samefile(tmp_path / resources)
