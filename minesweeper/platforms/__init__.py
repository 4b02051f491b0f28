"""All that differs between systems. Any layer may import this."""

import sys

WINDOWS = sys.platform == "win32"
