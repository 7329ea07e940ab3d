"""Starts bots by forking a process that has imported them, which saves a second each time."""

import multiprocessing
import os
import sys

from tests.support.standin import launcher

PRELOADED = [__name__, "bot.app", "bot.cli.run", "asyncpg"]


class Fork:
    """Takes the place of `subprocess.Popen`, for a command that runs the launcher."""

    def __init__(self, command, *, cwd, env, stdout, **_):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(PRELOADED)
        arguments = command[command.index(launcher.__name__) :]
        self._process = context.Process(
            target=_become_the_bot, args=(arguments, cwd, env, stdout.name)
        )
        self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _become_the_bot(arguments, directory, environment, log_path):
    log = os.open(log_path, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
        stream.reconfigure(line_buffering=True)
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[:] = arguments
    launcher.main()
