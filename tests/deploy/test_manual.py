"""Lines of docs/hosting.md that nothing here can run, but that once were wrong."""

import re
import tomllib

from packaging.specifiers import SpecifierSet

from tests.support import ROOT

MANUAL = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def test_a_container_comes_back_after_a_reboot():
    assert re.findall(r"--restart (\S+)", MANUAL) == ["unless-stopped"]


def test_the_windows_steps_name_a_supported_python():
    supported = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    (version,) = re.findall(r"^ *py (\S*) ?-m venv", MANUAL, re.MULTILINE)
    assert version.removeprefix("-") in SpecifierSet(supported)
