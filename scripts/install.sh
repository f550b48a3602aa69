#!/bin/sh
# Makes .venv in the working directory match uv.lock, and rebuilds one that is broken, moved or on another Python.
# Usage: install.sh UV
set -eu
uv=$1

if [ -e "${RPI_ISSUE:-/etc/rpi-issue}" ]; then
    # A Pi's camera and GPIO libraries come from apt, and are built for the system's Python alone.
    python=${SYSTEM_PYTHON:-/usr/bin/python3}
    version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    venv_options=--system-site-packages
else
    python=$(cat .python-version)
    version=$python
    venv_options=""
fi

# The stamp is written last, so an interrupted install has none. The directory is in it because scripts name it.
expected_stamp="$(pwd -P) $python $venv_options"
installed_version=$(.venv/bin/python -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null || true)
if [ "$installed_version" != "$version" ] || [ "$(cat .venv/installed 2>/dev/null)" != "$expected_stamp" ]; then
    echo "Creating .venv with Python $version"
    # Nothing is removed until the interpreter is there.
    "$uv" python find --quiet --system --no-project "$python" >/dev/null 2>&1 || "$uv" python install --no-bin "$python"
    rm -rf .venv
    "$uv" venv --quiet --no-project --python "$python" $venv_options .venv
fi

sync_packages() { "$uv" sync --frozen --inexact --python .venv/bin/python "$@"; }
if [ ! -e .venv/installed ] || ! sync_packages --check --quiet 2>/dev/null; then
    echo "Installing the Python packages in .venv"
    # A cached build of the project would skip the build hook, which fetches the phone page's libraries.
    sync_packages --quiet --compile-bytecode --reinstall-package table-companion
    .venv/bin/python -m compileall -q companion hardware seeds ui
    echo "$expected_stamp" > .venv/installed
fi
