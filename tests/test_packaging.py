"""The built wheel works away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import click

from tests.support import ROOT


def test_the_wheel_holds_everything_and_runs_alone(home):
    source, unwanted = home / "source", shutil.ignore_patterns("__pycache__", "*.po")
    for folder in ("gm_tool", "presets"):
        shutil.copytree(ROOT / folder, source / folder, ignore=unwanted)
    wanted = {path.relative_to(source).as_posix() for path in source.rglob("*.*")}
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)

    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(home / "installed")
        packed = {name.replace("gm_tool/presets/", "presets/") for name in wheel.namelist()}
    assert wanted <= packed

    # -S keeps the editable installation out of sight, while the libraries stay on the path.
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([str(home / "installed"), str(Path(click.__file__).parents[1])]),
    }
    for arguments, expected in (
        ("presets --json", "installed"),
        ("sheet poker-36 --lang ru -o rules.pdf", "rules.pdf"),
    ):
        command = [sys.executable, "-S", "-m", "gm_tool", *arguments.split()]
        assert expected in subprocess.run(command, env=environment, capture_output=True, check=True).stdout.decode()
