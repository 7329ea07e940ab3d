import json
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from bot.settings import SETTING_NAMES, Settings, load_settings


@pytest.fixture
def read(pytestconfig):
    return lambda name: (pytestconfig.rootpath / name).read_text(encoding="utf-8")


def test_a_new_app_starts_with_the_defaults_on_postgres(read, tmp_path):
    app = json.loads(read("app.json"))
    assert set(app["env"]) <= set(SETTING_NAMES)
    assert [addon["plan"].split(":")[0] for addon in app["addons"]] == ["heroku-postgresql"]

    url = "postgres://user:password@db.example:5432/name"
    form = {name: variable.get("value", "typed") for name, variable in app["env"].items()}
    environ = {**form, "DYNO": "worker.1", "DATABASE_URL": url}
    settings = load_settings(need_token=True, environ=environ, env_file=tmp_path / ".env")
    assert settings == Settings(token="typed", database_url=url)


def test_heroku_and_docker_run_the_same_supported_python(read):
    version = read(".python-version").strip()
    supported = tomllib.loads(read("pyproject.toml"))["project"]["requires-python"]
    assert version in SpecifierSet(supported)
    assert f"FROM python:{version}-slim" in read("Dockerfile")
