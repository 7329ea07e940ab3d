"""Whatever a `.env` file holds gives settings or a clear refusal, and never the wrong value."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.envfile import read_env_file, read_value
from bot.settings import SETTING_NAMES, BadSettings, load_settings

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

WORD = r"[A-Za-z0-9/][A-Za-z0-9é$\\{}%=:/@?&#._-]{0,12}"
# Without quotes, a space and then # would begin a comment.
values = st.from_regex(f"{WORD}( {WORD})?", fullmatch=True)
comments = st.sampled_from(["", " # mine", "\t#", ' # the "live" one', " # Ann’s", "  # a = 'b'"])
quotes = st.sampled_from(["{}", '"{}"', "'{}'", "“{}”", "‘{}’"])
spaces = st.sampled_from(["", " ", "\t", "\xa0"])
prefixes = st.sampled_from(["", "export ", "SET ", "$env:", "  "])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
newlines = st.sampled_from(["\n", "\r\n", "\r", "\n\n# Next\n"])


@pytest.fixture(scope="module")
def env_file(tmp_path_factory):
    return tmp_path_factory.mktemp("settings") / ".env"


@st.composite
def right_hand_sides(draw):
    value = draw(values)
    return value, draw(spaces) + draw(quotes).format(value) + draw(comments)


@seeded
@given(
    lines=st.dictionaries(
        st.sampled_from(SETTING_NAMES), st.tuples(prefixes, spaces, right_hand_sides()), max_size=3
    ),
    newline=newlines,
    encoding=encodings,
)
def test_what_was_written_is_what_is_read(env_file, lines, newline, encoding):
    text = newline.join(
        f"{prefix}{name}{space}={written}" for name, (prefix, space, (_, written)) in lines.items()
    )
    env_file.write_bytes(text.encode(encoding))
    assert read_env_file(env_file) == ({name: one[2][0] for name, one in lines.items()}, [])


@seeded
@given(right_hand_sides())
def test_the_environment_reads_a_value_as_the_file_does(value_and_written):
    value, written = value_and_written
    assert read_value(written) == value


fragments = st.sampled_from(
    [*"=\n\r\"'“”# \\\0\ufeff,-09[]:@/?&%", "export ", "sqlite:///", "postgres://", "http://"]
)
noise = st.lists(fragments | st.text(max_size=3), max_size=8).map("".join)
noisy_settings = st.dictionaries(st.sampled_from(SETTING_NAMES), noise, max_size=3)


@seeded
@given(saved=noisy_settings, tail=st.binary(max_size=8), environ=noisy_settings, encoding=encodings)
def test_anything_gives_settings_or_whole_sentences(env_file, saved, tail, environ, encoding):
    text = "".join(f"{name}={value}\n" for name, value in saved.items())
    env_file.write_bytes(text.encode(encoding, errors="replace") + tail)
    try:
        read = load_settings(need_token=False, environ=environ | {"RENDER": "1"}, env_file=env_file)
    except BadSettings as refusal:
        assert all(line.endswith(".") for line in str(refusal).splitlines())  # noqa: PT017
    else:
        assert read.token.isprintable()
        assert read.database_url.startswith(("sqlite:///", "postgres"))
