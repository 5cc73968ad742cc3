"""Sets gm-tool up in .venv, the first time, and runs it. It needs nothing but Python 3.11 or later.

python run.py [ARGUMENTS]         the app, as `gm-tool ARGUMENTS`
python run.py --tests [OPTIONS]   the tests, with pytest's options
python run.py --lint              ruff, mypy and import-linter

This file itself must run on Python 3.8, to look for a newer one.
"""

from __future__ import annotations

import hashlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
DOWNLOADS = "https://www.python.org/downloads/"
# A window that was opened by a double click may not have these on its PATH.
MAC_FOLDERS = ("opt/homebrew/bin", "usr/local/bin", "Library/Frameworks/Python.framework/Versions/3.*/bin")
ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))
NO_NETWORK = re.compile(r"Connection(Reset)?Error|ProxyError|Timeout(Error)?\b|SSLError|Could not fetch URL")
NO_WHEEL = re.compile(r"(?:No matching distribution found for|Failed building wheel for|Failed to build) '?([\w.-]+)")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def is_fit(python: list[str], *modules: str) -> bool:
    """Whether this Python starts, is new enough, and has these modules."""
    test = f"sys.version_info >= {OLDEST_PYTHON} and all(map(importlib.util.find_spec, {modules}))"
    command = [*python, "-I", "-c", f"import importlib.util, sys; sys.exit(not ({test}))"]
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
    except OSError:
        return False


def other_pythons() -> Iterator[list[str]]:
    yield [PYTHON]
    folders = [Path(folder) for folder in os.get_exec_path()]
    if sys.platform == "darwin":
        folders += [folder for pattern in MAC_FOLDERS for folder in Path("/").glob(pattern)]
    if sys.platform == "win32":
        yield ["py", "-3"]
        folders += Path(os.environ.get("LOCALAPPDATA", "")).glob("Programs/Python/Python3*")
    for folder in filter(os.path.isdir, folders):
        for program in sorted(folder.glob("python*"), reverse=True):
            if re.fullmatch(r"python(3(\.\d+)?)?(\.exe)?", program.name):
                yield [str(program)]


def newer_python() -> list[str]:
    for python in other_pythons():
        if is_fit(python):
            return python
    sys.exit(
        f"gm-tool needs Python 3.11 or later. This is {sys.version.split()[0]}, and no newer one was found.\n"
        f"Install one from {DOWNLOADS} and start gm-tool again."
    )


def make_environment() -> None:
    """Whatever is in .venv goes. Saves and presets are never kept there."""
    if HOME.exists():
        say("The Python that .venv was made with has changed or gone, so it is made anew. Your saves are not touched.")
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(HOME)], stdout=sys.stderr):
        sys.exit(f"Cannot make {HOME}. Is the folder read-only? On Debian or Ubuntu, install python3-venv first.")


def requirements(extras: list[str]) -> list[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *(each for extra in extras for each in project["optional-dependencies"][extra])]


def install(*arguments: str) -> str:
    """Gives pip's complaint, or nothing if all went well."""
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input", "--prefer-binary"]
    done = subprocess.run(
        [*pip, *arguments], cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    return f"{done.stdout}{done.stderr}\n" if done.returncode else ""


def explain(complaint: str) -> str:
    if NO_NETWORK.search(complaint):
        return "The libraries could not be fetched. Check the network, and run this again."
    if library := NO_WHEEL.search(complaint):
        return (
            f"pip found no ready-made {library[1]} for Python {sys.version.split()[0]} on this kind of computer.\n"
            f"Install an earlier 64-bit Python (3.11 or later) from {DOWNLOADS}, delete .venv, and run this with it."
        )
    return "The set-up failed; pip says why above."


def install_all(extras: list[str]) -> None:
    """Typst goes apart from the rest, since some computers have none, and only PDFs need it."""
    wanted = requirements(extras)
    typst = next(each for each in wanted if each.startswith("typst"))
    wanted.remove(typst)
    if complaint := install(*wanted) or install("--no-deps", "--editable", "."):
        sys.exit(complaint + explain(complaint))
    if complaint := install("--only-binary=typst", typst.partition(";")[0]):
        if NO_NETWORK.search(complaint) or not NO_WHEEL.search(complaint):
            sys.exit(complaint + explain(complaint))
        say("There is no Typst for this kind of computer. Everything will work but writing PDFs.")


def set_up(*extras: str) -> None:
    """Only when the checkout, its requirements or Python have changed, so that later starts need no network."""
    stamp = HOME / f"{'-'.join(['installed', *extras])}.txt"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted and is_fit([PYTHON], "textual"):
        return
    say("Setting gm-tool up in .venv. This needs the network once, and takes a minute or two.")
    if not is_fit([PYTHON], "pip"):
        make_environment()
    install_all(list(extras))
    stamp.write_text(wanted)


def module(name: str, *arguments: str) -> list[str]:
    """Through Python itself: the .exe files that pip makes are unsigned, and Smart App Control refuses them.

    -P keeps the current folder, which may be anybody's, out of the places that modules are sought in.
    """
    return [PYTHON, "-P", "-m", name, *arguments]


def put_on_path() -> None:
    """pip's own pointer to this folder is a .pth file. iCloud marks that hidden, and then Python passes it over."""
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))


def hand_over(command: list[str]) -> int:
    if os.name == "posix":
        # In this process's place, so that a signal or a kill reaches the app itself.
        os.execv(command[0], command)
    with subprocess.Popen(command) as child:
        while True:
            # Ctrl+C reaches the child too, which may have an evening to write out before it ends.
            with suppress(KeyboardInterrupt):
                return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        return hand_over([*newer_python(), str(ROOT / "run.py"), *arguments])
    put_on_path()
    if arguments[:1] == ["--tests"]:
        set_up("test")
        return subprocess.call(module("pytest", "--numprocesses=auto", *arguments[1:]), cwd=ROOT)
    if arguments == ["--lint"]:
        set_up("test", "lint")
        return max(subprocess.call([str(PROGRAMS / name), *options], cwd=ROOT) for name, *options in LINTERS)
    set_up()
    return hand_over(module("gm_tool", *arguments))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
