#!/usr/bin/env bash
# window.sh PROGRAM: has the program's window open the welcome scene, and save a picture of it in the working folder.
set -euo pipefail
if [[ ${RAYDIAL_TESTS_LACK:-} =~ Xvfb|xdotool ]]; then echo "The window is not tried: that needs Xvfb and xdotool." && exit 77; fi
trap 'kill $(jobs -p)' EXIT
mkfifo display
Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset >display &
read -r number <display
export DISPLAY=:$number
env -u WAYLAND_DISPLAY XDG_STATE_HOME="$PWD" "$1" &
timeout 120 bash -c '
  xdotool search --sync --onlyvisible --name "welcome.toml - Raydial" windowfocus
  until [[ -s welcome-0001.bmp ]]; do xdotool key F12 sleep 0.5; done'
kill %2 && wait %2
