"""The application: command line, storage, live tables and their Discord interface."""

import sys

from bot.moved import OldModules

sys.meta_path.insert(0, OldModules())
