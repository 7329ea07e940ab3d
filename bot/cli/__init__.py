"""The `holecard` command.

Each module here has `add_arguments(parser)` and `run(arguments)`, which returns the exit status.
Only the chosen one is imported, so the console games never load Discord or a database.
"""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from bot.cli.output import say
from bot.version import version

_EXIT_BROKEN_PIPE = 141  # What a shell reports for SIGPIPE.
COMMANDS = {
    "run": "run the bot (the default)",
    "demo": "try the bot in your browser, against a simulated Discord",
    "play": "play in this terminal",
    "odds": "the value of each move, or a rule set's house edge",
    "verify": "check a round's record",
    "check": "check the settings, database and commands, without logging in",
    "audit": "check that the books balance",
    "backup": "save the database to a SQLite file",
    "restore": "put a backup back, so that no published secret is dealt again",
    "copy": "copy the database into an empty one",
    "prune": "drop old rounds and ledger entries; bankrolls and stats stay",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv) or ["run"]
    # The coach's matrices are small: more threads would only take cores from the bot.
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"

    parser = argparse.ArgumentParser(prog="holecard", description="Blackjack for Discord.")
    parser.add_argument("--version", action="version", version=f"holecard {version()}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = importlib.import_module(f"bot.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    try:
        arguments = parser.parse_args(words)
        return int(arguments.run(arguments))
    except BrokenPipeError:
        return _EXIT_BROKEN_PIPE
    finally:
        say("", end="")  # Flushes now, since Python would complain at exit if nobody is reading.
