#!/bin/sh
# Installs the Debian packages that are missing: venv, Qt's libraries, PortAudio, fonts and, on a Pi, camera and GPIO.
# Any arguments are further packages.
set -eu
command -v dpkg-query >/dev/null || exit 0

wanted="python3-venv ca-certificates fonts-inter fonts-vollkorn fonts-dejavu-core
    libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0
    libxcb-cursor0 libxkbcommon-x11-0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-randr0
    libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxcb-util1
    libportaudio2 libwayland-client0 libwayland-cursor0 libwayland-egl1 $*"
[ ! -e /etc/rpi-issue ] || wanted="$wanted python3-picamera2 python3-lgpio"

installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
missing=""
for package in $wanted; do
    # Trixie has renamed some libraries with the ending t64.
    echo "$installed" | grep -qxF -e "installed $package" -e "installed ${package}t64" || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
as_root=""
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    command -v sudo >/dev/null || { echo "There is no sudo here. As root, run: apt-get install$missing" >&2; exit 1; }
fi
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
