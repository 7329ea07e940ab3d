"""Lines of docs/hosting.md and the Dockerfile that nothing here can run."""

import re
import tomllib

from packaging.specifiers import SpecifierSet

from bot.settings import load_settings
from tests.support import ROOT

MANUAL = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def test_a_container_comes_back_after_a_reboot():
    assert re.findall(r"--restart (\S+)", MANUAL) == ["unless-stopped"]


def test_the_windows_steps_name_a_supported_python():
    supported = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    (version,) = re.findall(r"^ *py (\S*) ?-m venv", MANUAL, re.MULTILINE)
    assert version.removeprefix("-") in SpecifierSet(supported)


def test_the_image_suits_railway_and_warns_when_it_has_no_volume(tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert not re.search("^VOLUME", dockerfile, re.MULTILINE)
    environ = dict(re.findall(r"([A-Z_]+)=(\S+)", dockerfile))
    environ["DATABASE_URL"] = "sqlite:////not-a-volume/holecard.db"
    settings = load_settings(need_token=False, environ=environ, env_file=tmp_path / ".env")
    assert "mount a volume" in settings.warnings[0]
