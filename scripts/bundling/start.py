"""Where a bundle starts."""

import runpy
import sys

from digitpad.cli import main
from digitpad.processes import SAFE_PATH, module_of

# A bundle is its own `sys.executable`, so it stands in for Python when a module is run apart.
if sys.argv[1:2] == [SAFE_PATH]:
    del sys.argv[:2]
    runpy.run_module(module_of(sys.argv[0]), run_name="__main__")
else:
    sys.exit(main())
