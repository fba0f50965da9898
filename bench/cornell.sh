#!/usr/bin/env bash
# Prints each method's time to a clean Cornell box, beside OSPRay's path tracer. Needs micromamba, and ./dev build first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
ospray=${OSPRAY_PREFIX:-$PWD/build/ospray}
[[ -d $ospray ]] || micromamba create -y -q -p "$ospray" -c conda-forge ospray
g++ -std=c++20 -O2 bench/cornell_ospray.cpp -I"$ospray/include" -L"$ospray/lib" -Wl,-rpath,"$ospray/lib" -lospray -o build/cornell_ospray
cmake --build build/release --target cornell_raydial >&2
scene=assets/examples/11-cornell-box.toml
printf '| Method | Samples | Seconds |\n|---|---|---|\n'
build/release/bench/cornell_raydial $scene
build/release/bench/cornell_raydial $scene faces | build/cornell_ospray
