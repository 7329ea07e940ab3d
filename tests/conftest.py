import os
import sys

# Many container images turn the cache off, and then every process compiles the project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# As in the bot. Spare threads would spin on the other workers' cores, and a fork loses them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

pytest_plugins = [
    "tests.support.cli",
    "tests.support.databases",
    "tests.support.languages.fixtures",
    "tests.support.processes.fixtures",
    "tests.support.rig.fixtures",
    "tests.support.running",
    "tests.support.simulated.fixtures",
    "tests.support.terminal",
]
