#!/usr/bin/env bash
# jobs.sh PROGRAM [FILE...]: an installed program draws its example room, a STEP file, a ZIP that holds an FBX file, and
# any further files, as a new user with an empty home would have it do. The pictures are left in the working folder.
set -euo pipefail
tests=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
data=$(dirname "$(realpath "$1")")/../share/raydial
mkdir -p home
(cd "$tests/io/exports" && cmake -E tar cf "$OLDPWD/sent.zip" --format=zip z_up/model.fbx)
for file in "$data/examples/00-sunlit-room.toml" "$tests/io/cad/part.stp" sent.zip "${@:2}"; do
  env -i HOME="$PWD/home" "$1" render "$file" --size 96x54 --samples 2 -o "${file##*/}.png"
  [[ -s ${file##*/}.png ]]
done
