"""Where a bundle starts."""

import runpy
import sys

from digitpad.cli import main

# A bundle is its own `sys.executable`, so it stands in for Python when a reader is run apart.
if sys.argv[1:2] == ["-P"]:
    del sys.argv[:2]
    runpy.run_module("digitpad.data.formats.apart", run_name="__main__")
else:
    sys.exit(main())
