"""The command line."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    # Seeking garbage among the modules, as they load and again at exit, would take a sixth of a one-line run.
    # The collector is back on once a subcommand starts.
    gc.disable()
    try:
        from gm_tool.cli.group import run

        sys.exit(run())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()
