#!/usr/bin/env bash
# library.sh SOURCE BUILD installed|fetched: builds and runs the manual's programs as a user of the library would.
set -euo pipefail
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
if [[ $3 == installed ]]; then
  cmake --install "$build" --prefix "$work/prefix" --component library
  if grep -rE '#include <(hwy|embree|tbb|SDL|imgui)' prefix/include; then exit 1; fi
  mv prefix "moved prefix"
  options=(-DCMAKE_PREFIX_PATH="$work/moved prefix")
else
  commit=$(git -C "$source" rev-parse HEAD) || exit 77
  # One instruction set and no Open CASCADE compile soonest.
  options=(-DRAYDIAL_GIT_URL="file://$source" -DRAYDIAL_GIT_TAG="$commit" -DRAYDIAL_SIMD=native -DRAYDIAL_OCCT_FOLDER=OFF)
fi
cmake -S "$source/docs/examples" -B user -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON --no-warn-unused-cli "${options[@]}"
cmake --build user --parallel "$(nproc)"
user/relight
if cmp --quiet left.png right.png; then exit 1; fi
[[ -s left.png && $(user/live "$source/assets/welcome.toml") == "16 samples" && -s live.png ]]
[[ $(user/pick) == $'volume 24, height 3\ncrate at z = 2' ]]
# This needs a helper.
user/live "$source/tests/io/exports/z_up/model.fbx"
[[ $(<"$source/docs/reference/library.md") == *"$(<"$source/docs/examples/relight.cpp")"* ]] ||
  { echo "docs/reference/library.md does not show relight.cpp" && exit 1; }
