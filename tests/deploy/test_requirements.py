"""The pins agree with pyproject.toml. `make pins` mends them."""

import tomllib
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
RUN_TIME = PYPROJECT["project"]["dependencies"]
DEVELOPMENT = [
    *RUN_TIME,
    *PYPROJECT["project"]["optional-dependencies"]["demo"],
    *PYPROJECT["dependency-groups"]["dev"],
]


def read_pins(name):
    lines = (ROOT / name).read_text().splitlines()
    return {Requirement(line) for line in lines if not line.startswith("#")}


def applies(requirement, extras=()):
    marker = requirement.marker
    return marker is None or any(marker.evaluate({"extra": extra}) for extra in ("", *extras))


def with_dependencies(requirements):
    """These requirements and all that they bring in on this platform and Python."""
    found = set()
    waiting = [
        requirement for requirement in map(Requirement, requirements) if applies(requirement)
    ]
    while waiting:
        parent = waiting.pop()
        found.add(parent)
        children = map(Requirement, metadata.requires(parent.name) or [])
        waiting += [each for each in children if applies(each, parent.extras) and each not in found]
    return found


@pytest.mark.parametrize(
    ("file", "declared"), [("requirements.txt", RUN_TIME), ("requirements-dev.txt", DEVELOPMENT)]
)
def test_the_pins_are_exactly_what_the_project_needs(file, declared):
    versions = {}
    for pin in read_pins(file):
        [specifier] = pin.specifier
        assert specifier.operator == "==", pin
        if applies(pin):
            versions[canonicalize_name(pin.name)] = specifier.version

    needed = with_dependencies(declared)
    assert set(versions) == {canonicalize_name(each.name) for each in needed}
    for each in needed:
        assert versions[canonicalize_name(each.name)] in each.specifier, each


def test_the_tests_run_on_the_versions_that_are_deployed():
    deployed, tested = (
        {(pin.name, pin.specifier) for pin in read_pins(file)}
        for file in ("requirements.txt", "requirements-dev.txt")
    )
    assert deployed <= tested


@pytest.mark.parametrize(
    ("platform", "machine", "installed"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("linux", "armv7l", False),
        ("win32", "ARM64", False),
        ("win32", "AMD64", False),  # What a 32-bit Python there reports too.
    ],
)
def test_speed_ups_are_installed_only_where_they_have_a_wheel(platform, machine, installed):
    system = {"sys_platform": platform, "platform_machine": machine}
    speed_ups = [pin for pin in read_pins("requirements.txt") if pin.name in ("isal", "uvloop")]
    assert [pin.marker.evaluate(system) for pin in speed_ups] == [installed] * 2
