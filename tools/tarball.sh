#!/usr/bin/env bash
# tarball.sh BUILD FOLDER: packs the program of BUILD with its libraries and their licences, into a tarball in FOLDER.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$1 destination=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
name=raydial-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-linux-$(uname -m)
top=$work/$name

glibc_libraries='^(ld-linux.*|lib(c|m|mvec|dl|rt|pthread|resolv|util))\.so'
desktop_libraries='^lib(X.*|xcb.*|xkbcommon|wayland-.*|decor-0|GL.*|OpenGL|EGL|drm|gbm|fontconfig|asound|pulse.*)\.so'

declare -A path_of
while read -r library _ path; do
  [[ $path != "not found" ]] || { echo "tarball: $library was not found" >&2 && exit 1; }
  path_of[$library]=${path% (*}
done < <(ldd "$build/raydial" "$build"/libexec/* | grep '=>')
# oneTBB and SDL load these only once they run.
path_of[libtbbmalloc.so.2]=$(dirname "${path_of[libtbb.so.12]}")/libtbbmalloc.so.2
path_of[libXext.so.6]=$(dirname "${path_of[libX11.so.6]}")/libXext.so.6
# Raydial loads Open Image Denoise when it first denoises, and that then loads its device from beside itself.
denoiser=()
for path in "$(dirname "${path_of[libtbb.so.12]}")"/libOpenImageDenoise{.so.2,_core.so.2.*.*,_device_cpu.so.2.*.*}; do
  if [[ -f $path ]]; then denoiser+=("${path##*/}") && path_of[${path##*/}]=$path; fi
done

needed_by() { readelf --dynamic "$@" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }

# bundle FOLDER LEFT_OUT LIBRARY...: copies the libraries and all that they need, but none whose name matches LEFT_OUT.
bundled=()
bundle() {
  local folder=$1 left_out=$2 library needed
  for library in "${@:3}"; do
    if [[ $library =~ $left_out || -f $top/lib/$library || -f $folder/$library ]]; then continue; fi
    install -D --strip "${path_of[$library]}" "$folder/$library"
    patchelf --remove-rpath "$folder/$library"
    bundled+=("${path_of[$library]}")
    mapfile -t needed < <(needed_by "$folder/$library")
    bundle "$folder" "$left_out" "${needed[@]}"
  done
}

cmake --install "$build" --prefix "$top" --component program --strip >/dev/null
mv "$top/bin/raydial" "$top/libexec"
install "$root/packaging/raydial.sh" "$top/bin/raydial"
# An RPATH, unlike a RUNPATH, also holds for the libraries' own needs, and comes before the user's LD_LIBRARY_PATH.
# shellcheck disable=SC2016
patchelf --force-rpath --set-rpath '$ORIGIN/../lib' "$top"/libexec/*
mapfile -t needed < <(needed_by "$top"/libexec/*)
bundle "$top/lib" "$glibc_libraries|$desktop_libraries" "${needed[@]}" libtbbmalloc.so.2 "${denoiser[@]}"
bundle "$top/lib/spare" "$glibc_libraries" "${!path_of[@]}"
"$root/tools/licences.sh" "$top/share/doc/raydial/licences" "${bundled[@]}"

glibc=$(find "$top/lib" "$top/libexec" -type f -exec readelf --version-info {} + |
  sed -n 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' | sort --version-sort | tail -n 1)
cat >"$top/README.txt" <<TEXT
Run bin/raydial. This folder may lie anywhere, and a link to bin/raydial works too.
It needs glibc $glibc or later. Videos also need ffmpeg.
The manual is in share/doc/raydial, and the licences of the libraries in share/doc/raydial/licences.
This software is based in part on the work of the FreeType Team and of the Independent JPEG Group.
TEXT
tar --create --gzip --file "$destination/$name.tar.gz" --directory "$work" --owner 0 --group 0 --mode a+rX "$name"
echo "$destination/$name.tar.gz runs on glibc $glibc or later"
