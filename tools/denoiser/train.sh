#!/usr/bin/env bash
# train.sh BUILD SAMPLES ROOMS: trains the built-in denoiser anew, in about five minutes of one core, and rewrites its
# weights. docs/performance.md says what the two folders hold. It needs Open Image Denoise, as ./dev train provides it.
# The benchmark's classroom, veach-ajar, ToyCar, SheenChair and GlassHurricaneCandleHolder are left out, to check it by.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=$1/tools/denoiser models=$2/models rooms=$3 own=$root/assets/examples
hdr=$(realpath "$2/lightroom_14b.hdr")
examples=$tools/examples
mkdir -p "$examples"

# gather NAME VIEWS SAMPLES SCENE [SETTING...]
gather() { compgen -G "$examples/$1-$(($2 - 1))-$3.example" >/dev/null || "$tools/denoiser_gather" "$examples/$1" "${@:2}"; }
model() { find "$models/$1" -name '*.gl[bt]*' | sort | head -n 1; }

gather living 16 32 "$rooms/living-room/scene.toml"
gather stairs 12 32 "$rooms/staircase2/scene.toml"
gather bidir 4 32 "$rooms/veach-bidir/scene.toml"
gather box 2 32 "$own/11-cornell-box.toml" render.indirect=path
gather plain-box 1 32 "$own/11-cornell-box.toml" render.indirect=path render.estimator=plain
gather room 2 32 "$own/13-room.toml" render.indirect=path
for name in 08-occlusion 09-bumps 10-mirrors-and-glass 16-pbr; do gather "$name" 2 64 "$own/$name.toml"; done
gather traced-glass 2 64 "$own/10-mirrors-and-glass.toml" render.indirect=path
for name in MaterialsVariantsShoe LightsPunctualLamp TransmissionTest; do
  gather "$name" 2 64 "$(model "$name")"
  gather "$name-clear" 2 64 "$(model "$name")" world.background=transparent "lights.0.file=$hdr"
  gather "$name-outdoors" 1 64 "$(model "$name")" world.background=environment lights.0.file=sunset
done

"$tools/denoiser_train" "$examples" "${STEPS:-2000}" "$root/core/src/render/denoising/weights.inc"
