"""`python3 tools/dev.py timings [PART...]`"""

import importlib
import sys

from virtual_theater.cli.extension import PACKAGE

if __name__ == "__main__":
    sys.path.append(str(PACKAGE / "tests"))  # for the virtual screen, the browser and the server
    sys.exit(importlib.import_module("timings.run").main())
