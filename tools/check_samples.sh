#!/usr/bin/env bash
# check_samples.sh FOLDER: tries other people's scenes and models, which are kept outside the project, and compares the
# plain scenes with POV-Ray's pictures.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/tools/packages.sh"
install_packages povray python3 python3-numpy python3-pil
raydial=$root/build/release/raydial
scenes=$1/samples/minirt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The POV-Ray script misreads a cylinder whose colour comes before its sizes, so it gets those lines in the usual order,
# and Raydial must draw the same picture from both.
for scene in "$scenes"/plain/*.rt; do
  copy=$work/$(basename "$scene")
  sed -E 's/^(\s*cy\s+\S+\s+\S+)\s+([0-9]+,[0-9]+,[0-9]+)\s+([0-9.]+\s+[0-9.]+)/\1 \3 \2/' "$scene" >"$copy"
  cmp --quiet "$scene" "$copy" && continue
  "$raydial" render "$scene" --size 320x180 -o "$work/a.bmp"
  "$raydial" render "$copy" --size 320x180 -o "$work/b.bmp"
  cmp "$work/a.bmp" "$work/b.bmp"
done
# POV-Ray sleeps through most of so small a picture, so many run at once.
printf '%s\0' "$work"/*.rt | xargs -0 -n 8 -P 8 python3 -B "$1/bench/against_povray.py" "$raydial"

find "$scenes/extended" "$1/samples/models" -type f -iregex '.*[.]\(rt\|obj\|gltf\|glb\|ply\|stl\)' -print0 |
  while read -r -d '' file; do
    "$raydial" render "$file" --size 160x90 --samples 1 -o "$work/a.bmp" 2>"$work/log" || { cat "$work/log" && exit 1; }
  done
for scene in "$scenes"/broken/*.rt; do
  status=0
  "$raydial" check "$scene" >/dev/null 2>&1 || status=$?
  ((status == 1)) || { echo "$scene was not refused" && exit 1; }
done
echo "The extended scenes and the models render, and the broken scenes are refused."

/usr/bin/python3 -B "$root/bench/verdicts/verdicts.py" "$raydial" --seed 101 --count 24 --jobs "$(nproc)" --check

# Each of the students' own pictures must be explained to 95% of its pixels or, if it shows another scene, be called unrelated.
pairs=$1/samples/pairs
tail -n +2 "$pairs/SOURCES.tsv" | while IFS=$'\t' read -r scene picture shows _; do
  { "$raydial" compare "$pairs/$scene" "$pairs/$picture" --json || true; } | python3 -c '
import json, sys
result = json.load(sys.stdin)
print(sys.argv[1] + ":", result["verdict"])
unrelated = result["result"] == "unrelated"
explained = not unrelated and result["best"]["matching_pixels"] >= 0.95
sys.exit(not (explained if sys.argv[2] == "this scene" else unrelated))' "$picture" "$shows"
done
