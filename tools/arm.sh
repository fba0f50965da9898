#!/usr/bin/env bash
# Cross-compiles the core for 64-bit Arm, and runs the kernels' tests on NEON under qemu.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/tools/packages.sh"
install_packages cmake ninja-build pkg-config g++-aarch64-linux-gnu qemu-user

# Arm's libraries are unpacked under build/, by an apt with a state of its own, so the system gains no architecture.
sysroot=$root/build/arm-root
if [[ ! -d $sysroot/usr ]]; then
  mkdir -p "$sysroot"/apt/{lists,archives}/partial
  touch "$sysroot/apt/status"
  apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State="$sysroot/apt" -o Dir::State::status="$sysroot/apt/status" -o Dir::Cache="$sysroot/apt")
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends "${core_libraries[@]}" libgtest-dev libgmock-dev
  for package in "$sysroot"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done
  find "$sysroot" -type l -lname '/*' -print0 | while read -r -d '' link; do ln -sfn "$sysroot$(readlink "$link")" "$link"; done
  # Some packages name their files by absolute path.
  find "$sysroot/usr" -name '*.cmake' -exec sed -i -E "s#([\";:])/usr(/lib|/include|\")#\1$sysroot/usr\2#g" {} +
fi

export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$sysroot/usr/lib/aarch64-linux-gnu/pkgconfig
cmake -S "$root" --preset release -B "$root/build/arm" --log-level=WARNING -DRAYDIAL_APP=OFF -DRAYDIAL_TESTS=ON \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
  -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
cmake --build "$root/build/arm" --parallel "$(nproc)" --target raydial_kernel_tests
qemu-aarch64 -L "$sysroot" "$root/build/arm/tests/raydial_kernel_tests" --gtest_brief=1
