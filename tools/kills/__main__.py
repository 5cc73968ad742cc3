"""python -m tools.kills [--seed N] EVENING=KILLS ...     such as: script=4000 tables=4000 server=2000"""

import argparse
import json
import os
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.kills.evenings import EVENINGS
from tools.kills.trial import Trial


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("trials", nargs="+")
    options = parser.parse_args()
    for name, kills in (trial.split("=") for trial in options.trials):
        with TemporaryDirectory() as folder:
            # The server keeps a copy of its keys in the user's own folders.
            for variable in ("HOME", "XDG_DATA_HOME", "USERPROFILE"):
                os.environ[variable] = folder
            trial = Trial(EVENINGS[name], Path(folder), random.Random(options.seed))
            for _kill in range(int(kills)):
                trial.kill_once()
        print(json.dumps({"evening": name, **trial.tally}), flush=True)


main()
