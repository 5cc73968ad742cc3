#!/usr/bin/env bash
# Runs the tests on Windows' own Python, under Wine. It is no part of CI.
# It needs micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64.
#
#   tools/wine.sh [PYTEST OPTIONS]
#
# The Python, its libraries and Wine's own files are kept in $GM_TOOL_WINE, or else in build/wine.
# After a dozen rule sheets or so in one process, Typst slows to a crawl under Wine 8. Leave those tests out with
# `-k "not every_shipped"`, and run them a preset at a time: `-k "every_shipped and omaha"`.
set -euo pipefail
cd "$(dirname "$0")/.."

home=$(realpath -m "${GM_TOOL_WINE:-build/wine}")
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
export WINEPATH="Z:$home/python;Z:$home/python/Library/bin"

# Wine needs pipes for Python's standard streams.
python() { true | wine "$home/python/python.exe" "$@" 2>&1 | cat; }

if [ ! -e "$home/python/python.exe" ]; then
    micromamba create --quiet --yes --prefix "$home/python" --platform win-64 --channel conda-forge python=3.11
    wineboot --init
    winecfg -v win10
    python -m ensurepip
fi

# Wine 8 lacks this library, of which extensions written in Rust need one function. An older one does the same job.
if [ ! -e "$home/python/bcryptprimitives.dll" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' > "$home/random.def"
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$home/python/bcryptprimitives.dll" "$home/random.def"
fi

if ! cmp --silent pyproject.toml "$home/installed.toml"; then
    python3 -c 'import run; print(*run.requirements(["test"]), sep="\n")' > "$home/wanted.txt"
    # pip weighs a requirement's conditions for this system, and so leaves out what only Windows needs.
    python3 -m pip download --quiet --quiet --dest "$home/wheels" --platform win_amd64 --python-version 3.11 \
        --only-binary=:all: --requirement "$home/wanted.txt" colorama tzdata
    offline=(-m pip --isolated install --quiet --no-index --find-links "Z:$home/wheels" --no-warn-script-location)
    python "${offline[@]}" --requirement "Z:$home/wanted.txt"
    python "${offline[@]}" --no-deps --no-build-isolation --editable .
    cp pyproject.toml "$home/installed.toml"
fi

python -m pytest -p no:cacheprovider "$@"
