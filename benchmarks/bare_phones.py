"""The least that a server for phones can be: the yardstick for benchmarks.phones.

A tap commits one row, as durably as a save does, and tells the listeners of its table.
"""

import asyncio
import socket
import sqlite3
import sys
from collections import defaultdict
from collections.abc import AsyncIterator

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route


def main(path: str) -> None:
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE steps (line TEXT)")
    listeners: defaultdict[str, list[asyncio.Queue[int | None]]] = defaultdict(list)

    async def move(request: Request) -> Response:
        row = database.execute("INSERT INTO steps VALUES (?)", [(await request.json())["line"]]).lastrowid
        for queue in listeners[request.path_params["table"]]:
            queue.put_nowait(row)
        return JSONResponse({"ok": True})

    async def events(request: Request) -> Response:
        queue: asyncio.Queue[int | None] = asyncio.Queue()
        queue.put_nowait(0)
        listeners[request.path_params["table"]].append(queue)

        async def rows() -> AsyncIterator[str]:
            while True:
                yield f'data: {{"lines": [{await queue.get()}]}}\n\n'

        return StreamingResponse(rows(), media_type="text/event-stream")

    app = Starlette(routes=[Route("/{table}/move", move, methods=["POST"]), Route("/{table}/events", events)])
    # Only for a socket that says it is TCP does asyncio send small packets at once.
    listening = socket.socket(proto=socket.IPPROTO_TCP)
    listening.bind(("127.0.0.1", 0))
    listening.listen(128)
    print(listening.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_keep_alive=600)).run([listening])


if __name__ == "__main__":
    main(sys.argv[1])
