#!/usr/bin/env bash
# record_room.sh PROGRAM OUT.webp: records the real window on the example room's tour, for the README. Needs xdotool and ffmpeg.
set -euo pipefail
[[ -n ${RECORDING:-} ]] || RECORDING=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x720x24' "$0" "$@"
folder=$(mktemp -d)
XDG_STATE_HOME=$folder XDG_CONFIG_HOME=$folder "$1" "$(dirname "$0")/../assets/examples/00-sunlit-room.toml" &
trap 'kill $!; rm -rf "$folder"' EXIT
sleep 6
xdotool mousemove 500 5 key c key space
# Raw frames, since encoding them now would take a core from the picture.
ffmpeg -loglevel error -f x11grab -draw_mouse 0 -framerate 15 -t 6 -i "$DISPLAY" -c:v rawvideo "$folder/raw.nut"
ffmpeg -loglevel error -y -i "$folder/raw.nut" -vf scale=880:-1:flags=lanczos -c:v libwebp -quality 55 -loop 0 "$2"
