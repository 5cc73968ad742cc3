#!/bin/sh
# Double-click this to start gm-tool on macOS.
cd "$(dirname "$0")" || exit
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if "$python" -c "" 2>/dev/null; then
        exec "$python" run.py "$@"
    fi
done
echo "gm-tool needs Python 3.11 or later, and none was found."
echo "Install it from https://www.python.org/downloads/ and double-click this file again."
exit 1
