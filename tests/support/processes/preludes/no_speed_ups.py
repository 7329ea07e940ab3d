"""As on Windows, where isal and uvloop are not installed."""

import importlib
import sys

sys.modules |= {"isal": None, "uvloop": None}
importlib.import_module("tests.support.processes.preludes.fixed_cards")
