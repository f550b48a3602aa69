#!/bin/sh
# Draws the build guide's pictures into a folder. It needs graphviz, openscad and xvfb, and the venv on PATH.
set -eu
kit=$(dirname "$0")
out=${1:?Name the folder for the pictures}
mkdir -p "$out"

for diagram in pi-controls pi-seats console; do
    wireviz --format p --output-dir "$out" --output-name "kit-$diagram" "$kit/$diagram.yml" >/dev/null
done

draw() {
    picture=$1
    shift
    xvfb-run -a openscad --quiet --colorscheme Tomorrow --imgsize 1200,1200 -o "$out/kit-$picture.png" "$@" "$kit/stand.scad"
}
draw stand --camera 0,10,85,62,0,35,700
draw arm --viewall --autocenter -D 'part="arm"'

# Halving smooths OpenSCAD's edges, and a palette keeps the files small.
python - "$out" <<'PYTHON'
import sys
from pathlib import Path
from PIL import Image

for path in Path(sys.argv[1]).glob("kit-*.png"):
    picture = Image.open(path).convert("RGB")
    if picture.size == (1200, 1200):
        picture = picture.reduce(2)
    picture.quantize(96, Image.Quantize.FASTOCTREE).save(path, optimize=True)
PYTHON
