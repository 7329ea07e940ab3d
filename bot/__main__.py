import sys
from pathlib import Path

if not __package__:  # Run as a file, which is all that some game panels can do.
    package = Path(__file__).resolve().parent
    sys.path[:] = [str(package.parent), *(one for one in sys.path if Path(one) != package)]

from bot.cli import main

sys.exit(main())
