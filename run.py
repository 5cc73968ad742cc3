"""Sets gm-tool up in .venv, the first time, and runs it. It needs nothing but Python 3.11 or later.

python run.py [ARGUMENTS]         the app, as `gm-tool ARGUMENTS`
python run.py --tests [OPTIONS]   the tests, with pytest's options
python run.py --lint              ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def set_up(extras: str) -> None:
    """Only when the checkout has moved or its requirements have changed, so that later starts need no network."""
    stamp = HOME / f"installed{extras}.txt"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Setting gm-tool up in .venv. This needs the network once.", file=sys.stderr)
    try:
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {HOME}: {error}\nOn Debian or Ubuntu, install the package python3-venv first.")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed; pip says why above. Check the network, and run this again.")
    stamp.write_text(wanted)


def run(program: str, *arguments: str, folder: Path | None = None) -> int:
    try:
        return subprocess.call([str(PROGRAMS / program), *arguments], cwd=folder)
    except KeyboardInterrupt:
        return 130


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"gm-tool needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["--tests"]:
        set_up("[test]")
        return run("pytest", "--numprocesses=auto", *arguments[1:], folder=ROOT)
    if arguments == ["--lint"]:
        set_up("[test,lint]")
        return max(run(*linter, folder=ROOT) for linter in LINTERS)
    set_up("")
    if os.name == "posix":
        # In this process's place, so that a signal or a kill reaches the app itself.
        os.execv(PROGRAMS / "gm-tool", ["gm-tool", *arguments])
    return run("gm-tool", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
