"""Printing to a reader who may have gone, as `head` does once it has its lines."""

import os
import sys


def say(text: object, *, end: str = "\n", error: bool = False) -> None:
    """With nobody reading, the command carries on, so a backup is finished all the same."""
    stream = sys.stderr if error else sys.stdout
    try:
        print(text, end=end, file=stream, flush=True)
    except BrokenPipeError:  # Later output goes nowhere, and so does Python's flush at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
