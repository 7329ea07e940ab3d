"""Asking questions, at a terminal or through a pipe."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from termcolor import colored

YES_OR_NO = dict.fromkeys(("y", "yes", "h", "hit"), True) | dict.fromkeys(
    ("n", "no", "s", "stand"), False
)
_PAUSE_SECONDS = 0.6

T = TypeVar("T")


class BadAnswer(Exception):
    """The question must be asked again. The message says what would do."""


def ask(question: str, understand: Callable[[str], T]) -> T:
    """Ask until `understand` accepts the answer."""
    while True:
        try:
            return understand(_read_line(question))
        except BadAnswer as advice:
            print(colored(str(advice), "yellow"))


def confirm(question: str) -> bool:
    def understand(answer: str) -> bool:
        if answer.lower() not in YES_OR_NO:
            raise BadAnswer("Please answer Y or N.")
        return YES_OR_NO[answer.lower()]

    return ask(f"{question} (Y or N)?", understand)


def pause() -> None:
    """Let a person see one card before the next. A pipe does not wait."""
    if sys.stdout.isatty():
        time.sleep(_PAUSE_SECONDS)


@contextmanager
def until_players_leave() -> Iterator[None]:
    """Make Ctrl-C and the end of input ordinary ways to stop."""
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        print()
    print("\nThanks for playing.")


def _read_line(question: str) -> str:
    if sys.stdin is None:
        raise EOFError
    # Not input()'s own prompt, which goes to standard error at some terminals.
    print(question, end=" ", flush=True)
    # An arrow key or a pasted escape code must not end up in a name.
    answer = "".join(filter(str.isprintable, " ".join(input().split())))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(answer)  # No terminal has echoed it.
    return answer
