#!/usr/bin/env bash
# Builds and tests against conda-forge's Embree 4, Highway, Assimp 6, Open Image Denoise and Dear ImGui. Needs micromamba.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
command -v micromamba >/dev/null || { echo "dev: this needs micromamba, from https://mamba.readthedocs.io" >&2 && exit 1; }
prefix=$root/build/conda
[[ -d $prefix/conda-meta ]] || micromamba create -y -q -p "$prefix" -c conda-forge \
  'embree>=4' libhwy 'assimp>=6' tbb-devel openimagedenoise 'imgui>=1.92'

cmake -S "$root" --preset release -B "$root/build/newer" --log-level=WARNING -DRAYDIAL_APP=OFF -DRAYDIAL_TESTS=ON \
  -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_EXE_LINKER_FLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
cmake --build "$root/build/newer" --parallel "$(nproc)" --target raydial_kernel_tests raydial_core_tests
# The long tests of convergence use none of these libraries' features.
RAYDIAL_OIDN=$prefix/lib/libOpenImageDenoise.so.2 ctest --test-dir "$root/build/newer" --output-on-failure --parallel "$(nproc)" --exclude-regex 'CornellBox|AgreeWithPathTracing'

# Only ui/ is compiled against this Dear ImGui. The whole window runs on conda-forge's with RAYDIAL_PACKAGES=conda.
find "$root/ui" -name '*.cpp' -print0 | xargs -0 -P "$(nproc)" -n 4 g++ -std=c++20 -fsyntax-only -Wall -Werror \
  -isystem "$prefix/include" -I"$root/ui" -I"$root/core/src" -I"$root/core/include"
echo "The UI compiles against Dear ImGui $(sed -n 's/^#define IMGUI_VERSION  *//p' "$prefix/include/imgui.h")"
