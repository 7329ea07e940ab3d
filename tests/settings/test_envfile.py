import pytest

from bot.settings import BadSettings, Settings, load_settings

TEXT = "# Café\nDISCORD_TOKEN=abc.def\n\nDATABASE_URL=sqlite:///données.db\n"


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.fixture
def load(env_file):
    def load_saved(content=None, **environ):
        if content is not None:
            env_file.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings(need_token=False, environ=environ, env_file=env_file)

    return load_saved


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_editor_saves_the_same_settings(load, encoding, newline):
    settings = load(TEXT.replace("\n", newline).encode(encoding))
    assert settings == Settings(token="abc.def", database_url="sqlite:///données.db")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="abc.def"',
        "DISCORD_TOKEN='abc.def' # mine",
        "DISCORD_TOKEN=“abc.def” # the bot’s",
        "DISCORD_TOKEN=‘abc.def’",
        "DISCORD_TOKEN=abc.def # mine",
        "export DISCORD_TOKEN=abc.def",
        "SET DISCORD_TOKEN=abc.def",
        'set "DISCORD_TOKEN=abc.def"',
        '$Env:DISCORD_TOKEN = "abc.def"',
        "\t DISCORD_TOKEN = abc.def  ",
        "\xa0DISCORD_TOKEN\xa0=\xa0abc.def\xa0",
        "\ufeff\ufeffDISCORD_TOKEN=\u200babc.def",
        'DISCORD_TOKEN="Bot abc.def"',
        "discord_token=abc.def",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN=abc.def",
        "DISCORD_TOKEN=abc.def\nDISCORD_TOKEN=",
    ],
)
def test_every_way_of_writing_a_line_gives_the_same_token(load, line):
    assert load(line) == Settings(token="abc.def")


def test_a_line_appended_by_powershell_is_read(load):
    saved = b"PICTURES=off\r\n" + "DISCORD_TOKEN=abc\r\n".encode("utf-16-le")
    assert load(saved) == Settings(token="abc", pictures="off")


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize(
    "url", ["postgres://u:$HOME${HOME}$$@db.example/d", r"sqlite:///C:\bots\new.db"]
)
def test_dollars_and_backslashes_are_taken_as_written(load, url, quote):
    assert load(f"DATABASE_URL={quote}{url}{quote}", HOME="/home").database_url == url


def test_the_environment_wins_even_when_empty(load):
    saved = "DISCORD_TOKEN=abc\nPICTURES=off\nBET_SECONDS=5"
    assert load(saved, DISCORD_TOKEN="", BET_SECONDS="9") == Settings(pictures="off", bet_seconds=9)


@pytest.mark.parametrize(
    "line", ["hunter2", "DISCORD_TOKEN: hunter2", 'DISCORD_TOKEN="hunter2', "=hunter2"]
)
def test_an_unreadable_line_is_reported_by_number_and_not_quoted(load, line):
    with pytest.raises(BadSettings) as caught:
        load(f'# Mine\r\n\r\n{line}\r\nPICTURES="never"\r\n')
    unreadable, next_line = str(caught.value).splitlines()
    assert unreadable.startswith("Line 3 of ")
    assert "hunter2" not in unreadable
    assert next_line.startswith("PICTURES")


def test_a_file_that_is_not_text_is_refused(load):
    with pytest.raises(BadSettings, match="save it again as UTF-8"):
        load(b"\x81\x8d\xff")


def test_a_misspelt_setting_is_refused_and_other_programs_variables_are_not(load):
    assert load("EDITOR=vi\nPOSTGRES_PASSWORD=x") == Settings()
    with pytest.raises(BadSettings, match=r"DATABSE_URL .* write DATABASE_URL"):
        load("DATABSE_URL=sqlite:///other.db")


def test_notepads_txt_ending_gets_a_hint(load, env_file):
    env_file.with_name(".env.txt").write_text("DISCORD_TOKEN=abc")
    with pytest.raises(BadSettings, match=r"\.env\.txt is not read: rename it"):
        load()


def test_a_virtual_environment_named_env_is_passed_over(load, env_file):
    env_file.mkdir()
    assert load() == Settings()
