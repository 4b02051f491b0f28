"""Click: options in, one call down. A file a subcommand."""

import gc

# Importing makes many objects and no garbage. Collecting less often, together with the freeze in
# main.py, saves a tenth of the time to start. It is set here so that it comes before any import.
gc.set_threshold(1_000_000)
