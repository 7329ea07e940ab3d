from functools import partial

import pytest

from bot.settings import BadSettings, Settings, database_url_problem, load_settings

POSTGRES = "postgresql://holecard:hunter2@db.example/holecard"


@pytest.fixture
def load(tmp_path):
    return lambda need_token=False, **environ: load_settings(
        need_token=need_token, environ=environ, env_file=tmp_path / ".env"
    )


@pytest.fixture
def problems(load):
    def refused(**environ):
        with pytest.raises(BadSettings) as caught:
            load(**environ)
        return str(caught.value).splitlines()

    return refused


def test_nothing_set_gives_the_defaults(load):
    assert load() == Settings()


@pytest.mark.parametrize(
    ("name", "text", "field", "value"),
    [
        ("DISCORD_TOKEN", "test-token", "token", "test-token"),
        ("DISCORD_TOKEN", "Bot  abc.def", "token", "abc.def"),
        ("DISCORD_TOKEN", ' "Bottle"\r', "token", "Bottle"),
        ("DATABASE_URL", POSTGRES, "database_url", POSTGRES),
        ("DEV_GUILD_ID", "123456789012345678", "dev_guild_id", 123456789012345678),
        ("SHARD_COUNT", "4", "shard_count", 4),
        ("LOG_LEVEL", "debug", "log_level", "DEBUG"),
        ("METRICS_PORT", "65535", "metrics_port", 65535),
        ("METRICS_HOST", "::1", "metrics_host", "::1"),
        ("DEFAULT_RULES", "Casino", "default_rules", "casino"),
        ("TURN_SECONDS", "300", "turn_seconds", 300),
        ("TURN_SECONDS", " ", "turn_seconds", 45),
        ("BET_SECONDS", "1", "bet_seconds", 1),
        ("PICTURES", "OFF", "pictures", "off"),
    ],
)
def test_each_variable_sets_its_own_field(load, name, text, field, value):
    assert load(**{name: text}) == Settings(**{field: value})


@pytest.mark.parametrize(
    ("name", "text", "fix"),
    [
        ("DISCORD_TOKEN", "abc\ndef", "on one line"),
        ("DISCORD_TOKEN", "abc…", "copy the token again"),
        ("DATABASE_URL", "mysql://db.example/holecard", "postgresql://"),
        ("DEV_GUILD_ID", "My Server", "Copy Server ID"),
        ("DEV_GUILD_ID", "1.23457E+17", "Copy Server ID"),
        ("SHARD_COUNT", "0", "from 1 to"),
        ("SHARD_IDS", "3-1", "rising"),
        ("SHARD_IDS", "-1", "0-3,8"),
        ("SHARD_IDS", "0-99999999999", "0-3,8"),
        ("SHARD_IDS", "8", "from 0 to 7"),
        ("LOG_LEVEL", "loud", "WARNING"),
        ("METRICS_PORT", "65536", "1 to 65535"),
        ("METRICS_HOST", "0.0.0.0:9108", "no port"),
        ("PRIVACY_URL", "holecard.example/privacy", "https://"),
        ("SUPPORT_URL", f"https://holecard.example/{'x' * 300}", "at most 300"),
        ("HEARTBEAT_URL", "monitor.example/ping", "https://"),
        ("HEARTBEAT_URL", "https://monitor.example:port/", "https://"),
        ("DATABASE_URL", f"{POSTGRES}?connect_timeout=soon", "connect_timeout"),
        ("DEFAULT_RULES", "vegas", "classic, casino or simple"),
        ("TURN_SECONDS", "301", "1 to 300"),
        ("TURN_SECONDS", "4²", "1 to 300"),
        ("BET_SECONDS", "0", "1 to 300"),
        ("BET_SECONDS", "2.5", "whole number"),
        ("PICTURES", "yes", "always, showdown or off"),
        ("ALLOW_EPHEMERAL_SQLITE", "perhaps", "yes or no"),
    ],
)
def test_a_bad_value_is_named_with_its_fix(problems, name, text, fix):
    [problem] = problems(**{"SHARD_COUNT": "8", name: text})
    assert problem.startswith(name)
    assert fix in problem


def test_all_problems_are_reported_together(problems):
    lines = problems(need_token=True, TURN_SECONDS="0", PICTURES="no", SHARD_IDS="0")
    named = [line.split()[0] for line in lines]
    assert named == ["DISCORD_TOKEN", "TURN_SECONDS", "PICTURES", "SHARD_IDS"]


def test_a_missing_token_is_one_sentence_that_says_where_to_get_one(problems):
    [sentence] = problems(need_token=True)
    assert "https://discord.com/developers/applications" in sentence
    assert ". " not in sentence


@pytest.mark.parametrize("text", ["0,1,2,5", "5, 0-2", "0 – 2 5", "[0, 1, 2, 5]", "0-1,1-2,5,"])
def test_shards_are_lists_and_ranges(load, text):
    assert load(SHARD_COUNT="6", SHARD_IDS=text).shard_ids == (0, 1, 2, 5)


def test_a_dyno_refuses_sqlite_unless_told_to_accept_the_loss(load, problems):
    on_a_dyno = partial(load, DYNO="worker.1")
    [problem] = problems(DYNO="worker.1", ALLOW_EPHEMERAL_SQLITE="no")
    assert "wipes" in problem
    assert "ALLOW_EPHEMERAL_SQLITE=yes" in problem
    assert on_a_dyno(ALLOW_EPHEMERAL_SQLITE="yes") == Settings()
    assert on_a_dyno(DATABASE_URL=POSTGRES).database_url == POSTGRES


def test_secrets_stay_out_of_the_repr(load):
    assert "hunter2" not in repr(load(DISCORD_TOKEN="hunter2", DATABASE_URL=POSTGRES))


def test_a_secret_in_the_wrong_place_stays_out_of_the_message(problems):
    names = ["DISCORD_TOKEN", "DATABASE_URL", "DEV_GUILD_ID", "PICTURES", "METRICS_HOST"]
    lines = problems(**dict.fromkeys(names, "hunter2 é"))
    assert len(lines) == len(names)
    assert "hunter2" not in "".join(lines)


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///data/holecard.db",
        "sqlite:////var/lib/my bots/holecard.db",
        r"sqlite:///C:\bots\holecard.db",
        "postgres://u:p%40$s@db.example:5432/d?sslmode=require",
        "postgresql:///holecard?host=/var/run/postgresql",
        "postgresql://u@[::1]:5432/d",
        "postgresql://u@one.example:5432,two.example:5433/d",
    ],
)
def test_database_urls_that_are_accepted(url):
    assert database_url_problem(url) is None


@pytest.mark.parametrize(
    ("url", "fix"),
    [
        ("hunter2.db", "sqlite:///data"),
        ("sqlite://hunter2.db", "sqlite:///data"),
        ("sqlite:///", "name a file"),
        ("sqlite:///:memory:", "name a file"),
        ("sqlite:///~/hunter2.db", "absolute"),
        ("sqlite:///hunter2\0.db", "invisible"),
        ("postgres://u:a@hunter2@db.example/d", "%40"),
        ("postgres://u:12/hunter2@db.example/d", "%2F"),
        ("postgres://u:12?hunter2@db.example/d", "%3F"),
        ("postgres://u:12#hunter2@db.example/d", "%23"),
        ("postgres://u:[hunter2@db.example/d", "%5B"),
        ("postgres://u:hunter2@db.example:port/d", "HOST:PORT"),
    ],
)
def test_a_bad_database_url_is_explained_and_never_quoted(url, fix):
    problem = database_url_problem(url)
    assert fix in problem
    assert "hunter2" not in problem


@pytest.mark.parametrize("form", ["{} # mine", '"{}" # mine', "'{}'\t# it's mine", " “{}” #", "{}"])
def test_the_environment_may_keep_a_lines_quotes_and_comment(load, form):
    plain = {"DISCORD_TOKEN": "abc.def", "DATABASE_URL": "sqlite:///a#1.db", "TURN_SECONDS": "9"}
    written = {name: form.format(value) for name, value in plain.items()}
    assert load(**written, PICTURES=" # the default") == Settings(
        token="abc.def", database_url="sqlite:///a#1.db", turn_seconds=9
    )


def test_a_database_that_has_a_comment_in_its_name_is_used_until_it_is_renamed(load, tmp_path):
    meant, written = tmp_path / "holecard.db", tmp_path / "holecard.db # money"
    written.touch()
    settings = load(DATABASE_URL=f"sqlite:///{written}")
    assert settings.database_url == f"sqlite:///{written}"
    assert f'rename it to "{meant}"' in settings.warnings[0]
    written.rename(meant)
    assert load(DATABASE_URL=f"sqlite:///{written}") == Settings(database_url=f"sqlite:///{meant}")


@pytest.mark.parametrize(
    ("variable", "fix"),
    [
        ("RAILWAY_PROJECT_ID", "attach a volume"),
        ("RENDER", "add a disk"),
        ("FLY_APP_NAME", "mount"),
    ],
)
def test_a_host_that_wipes_files_warns_of_sqlite_outside_a_volume(load, variable, fix):
    there = partial(load, **{variable: "true"})
    on_root = "sqlite:////not-there/data/holecard.db"
    (warning,) = there(DATABASE_URL=on_root).warnings
    assert fix in warning
    assert not there(DATABASE_URL="sqlite:////dev/a-mount/holecard.db").warnings
    assert not there(DATABASE_URL=POSTGRES).warnings
    assert not there(DATABASE_URL=on_root, ALLOW_EPHEMERAL_SQLITE="yes").warnings
    assert not load(DATABASE_URL=on_root).warnings
