"""Read a `.env` file as people and their editors save it.

python-dotenv does the parsing. This module decodes the file and tidies each line for it.
"""

import codecs
import io
import re
from pathlib import Path

from dotenv.parser import parse_stream

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_SHELL_PREFIX = re.compile(r"^(export\s+|set\s+|\$env:)", re.IGNORECASE)
_CMD_QUOTES = re.compile(r'^"(\w+)=(.*)"$')  # set "NAME=value"
_CURLY_QUOTES = re.compile(r"=\s*[“”„‘’‚«](.*?)[“”‘’»\"'](?=\s*(#|$))")
_QUOTED = re.compile(r"[^=]*=\s*['\"]")


def read_env_file(path: Path) -> tuple[dict[str, str], list[str]]:
    """The file's values by upper-case name, and its problems. A problem never quotes a line."""
    try:
        text = _decode(path.read_bytes())
    except FileNotFoundError:
        copy = path.with_name(f"{path.name}.txt")
        hint = f"{copy} is not read: rename it to {path.name} (Notepad adds .txt, and hides it)."
        return {}, [hint] if copy.is_file() else []
    except OSError as error:
        if path.is_dir():  # A common name for a virtual environment.
            return {}, []
        return {}, [f"{path} cannot be opened ({error.strerror}): let this user read it."]
    except UnicodeDecodeError:
        return {}, [f"{path} is not plain text: save it again as UTF-8."]

    values: dict[str, str] = {}
    problems = []
    # One line at a time, so that an unclosed quote cannot swallow the settings after it.
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        for binding in parse_stream(io.StringIO(_tidy(line))):
            if binding.error or (binding.key and binding.value is None):
                problems.append(
                    f"Line {number} of {path} cannot be read: write it as NAME=value, "
                    "with any quotes in pairs, or start it with # to make it a comment."
                )
            elif binding.key and binding.value:  # A blank left from the example undoes nothing.
                values[binding.key.upper()] = binding.value
    return values, problems


def read_value(text: str) -> str:
    """A value from the environment, read as the rest of a line in the file would be.

    Docker's --env-file and hosts' dashboards pass on its quotes and its comment.
    """
    bindings = list(parse_stream(io.StringIO(_tidy(f"NAME={text}"))))
    is_one_line = len(bindings) == 1 and not bindings[0].error
    return bindings[0].value or "" if is_one_line else text


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    # PowerShell's >> appends UTF-16 to a UTF-8 file. Without its zeros, that is ASCII.
    data = data.replace(b"\0", b"")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def _tidy(line: str) -> str:
    line = _SHELL_PREFIX.sub("", _INVISIBLE.sub("", line).strip())
    line = _CMD_QUOTES.sub(r'\1="\2"', line)
    line = _CURLY_QUOTES.sub(r'="\1"', line)
    # No setting needs escapes, and the \n of "sqlite:///C:\new.db" is not one.
    return line.replace("\\", "\\\\") if _QUOTED.match(line) else line
