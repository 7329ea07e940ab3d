import os
import sys

# Many container images turn the cache off, and then every process compiles the project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

pytest_plugins = [
    "tests.support.cli",
    "tests.support.databases",
    "tests.support.processes.fixtures",
    "tests.support.rig.fixtures",
    "tests.support.running",
    "tests.support.simulated.fixtures",
    "tests.support.terminal",
]
