#!/bin/sh
# Writes keep-awake.mp4 beside this script: ten black frames at one a second, with a silent audio track.
# iOS and Android both play H.264 Baseline with AAC. One version of ffmpeg always writes the same bytes.
set -eu
ffmpeg -loglevel error -y \
    -f lavfi -i color=color=black:size=64x64:rate=1 \
    -f lavfi -i anullsrc=channel_layout=mono:sample_rate=22050 \
    -t 10 -c:v libx264 -profile:v baseline -pix_fmt yuv420p -threads 1 -bsf:v filter_units=remove_types=6 -c:a aac \
    -fflags +bitexact -flags +bitexact -map_metadata -1 -movflags +faststart \
    "$(dirname "$0")/keep-awake.mp4"
