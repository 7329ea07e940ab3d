"""Starts bots by forking a process that has imported them, which saves a second each time."""

import importlib
import json
import os
import select
import subprocess
import sys

from tests.support.standin import launcher

PRELOADED = ("bot.app", "bot.cli.run")


class Forks:
    """Called in place of `subprocess.Popen`. Each child must end before the next is started."""

    def __init__(self):
        self._parent = None

    def __call__(self, command, *, cwd, env, stdout, **_):
        self._parent = self._parent or subprocess.Popen(
            [sys.executable, "-m", __name__],
            env=env | {"OPENBLAS_NUM_THREADS": "1"},  # A fork has only the thread that made it.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        order = [command[command.index(launcher.__name__) :], str(cwd), env, stdout.name]
        self._parent.stdin.write(f"{json.dumps(order)}\n".encode())
        return _Child(self._parent.stdout)

    def close(self):
        if self._parent:
            self._parent.communicate()


class _Child:
    """Its parent reports its process id, and later its exit status."""

    def __init__(self, reports):
        self.pid = int(reports.readline())
        self.returncode = None
        self._reports = reports

    def poll(self):
        if self.returncode is None and select.select([self._reports], [], [], 0)[0]:
            self.returncode = int(self._reports.readline())
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def main():
    for name in PRELOADED:
        importlib.import_module(name)
    for order in sys.stdin:
        pid = os.fork()
        if not pid:
            _become_the_bot(*json.loads(order))
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


def _become_the_bot(arguments, directory, environment, log_path):
    log = os.open(log_path, os.O_WRONLY | os.O_APPEND)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[:] = arguments
    launcher.main()
    sys.exit()


if __name__ == "__main__":
    main()
