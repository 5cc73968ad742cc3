"""The command line run in this process, which is far quicker than starting the program."""

import io
from subprocess import CompletedProcess
from unittest.mock import patch

from gm_tool.cli import group


def run(*arguments, stdin=b""):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    streams = {name: io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for name in ("stdout", "stderr")}
    argv = ["gm-tool", *map(str, arguments)]
    with patch.multiple("sys", argv=argv, stdin=io.TextIOWrapper(io.BytesIO(data)), **streams):
        try:
            status = group.run()
        except SystemExit as ending:
            status = ending.code
    for stream in streams.values():
        stream.seek(0)
    return CompletedProcess(argv, status, streams["stdout"].read(), streams["stderr"].read())
