"""Holecard's version, which is written only in pyproject.toml."""

import tomllib
from functools import cache
from importlib import metadata
from pathlib import Path


@cache
def version() -> str:
    """A clone is often run without being installed, as on Heroku."""
    project_file = Path(__file__).parents[1] / "pyproject.toml"
    if project_file.is_file():
        project = tomllib.loads(project_file.read_text(encoding="utf-8")).get("project", {})
        if project.get("name") == "holecard":
            return str(project["version"])
    try:
        return metadata.version("holecard")
    except metadata.PackageNotFoundError:  # Only the packages were uploaded, as to a game panel.
        return "unknown"
