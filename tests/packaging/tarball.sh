#!/usr/bin/env bash
# tarball.sh SOURCE BUILD: makes the tarball, and uses it from a folder with a space in its name.
set -euo pipefail
source=$1 build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
fail() { echo "$*" && exit 1; }
unset RAYDIAL_OIDN

"$source/tools/tarball.sh" "$build" "$work"
top="$work/my programs"
mkdir "$top"
tar --extract --file raydial-*.tar.gz --directory "$top" --strip-components 1
grep --quiet 'needs glibc 2\.[0-9]' "$top/README.txt" || fail "README.txt names no glibc"

# With the spare libraries, nothing but glibc may come from outside.
outside=$(LD_LIBRARY_PATH=$top/lib/spare ldd "$top"/libexec/* | grep '=>' | grep -vF "=> $top/" |
  grep -vE 'lib(c|m|mvec|dl|rt|pthread|resolv|util)\.so') && fail "not in the tarball: $outside"
for library in libc.so.6 libX11.so.6 libfontconfig.so.1; do
  [[ ! -e $top/lib/$library ]] || fail "$library would hide the system's own"
done

licences=$top/share/doc/raydial/licences
[[ $(find "$top/lib" -type f | wc -l) == $(wc -l <"$licences/INDEX.txt") ]] || fail "INDEX.txt does not list every library"
while read -r library package; do
  [[ -n $(find "$licences/$package" -type f -size +0 -not -name ORIGIN.txt) ]] || fail "$library has no licence"
done <"$licences/INDEX.txt"
for name in cereal cli11 glm imgui inter json toml; do
  compgen -G "$licences/*$name*/*" >/dev/null || fail "$name is compiled in, but has no licence"
done

ln -s "$top/bin/raydial" link
./link render "$top/share/raydial/welcome.toml" --size 64x36 --samples 1 -o packed.png
"$build/raydial" render "$source/assets/welcome.toml" --size 64x36 --samples 1 -o built.png
cmp packed.png built.png
# A build from conda-forge has Open Image Denoise. The tarball must then use its own copy, and not fall back to our filter.
denoised() { "$1" render "$source/assets/examples/11-cornell-box.toml" --size 48x48 --samples 2 --set render.denoise=true -o "$2"; }
denoised ./link packed.png
denoised "$build/raydial" built.png
cmp packed.png built.png
if [[ -f $top/lib/libOpenImageDenoise.so.2 ]]; then
  RAYDIAL_OIDN=none denoised ./link own.png
  ! cmp --quiet packed.png own.png || fail "Open Image Denoise is in the tarball, but is not used"
fi
"$source/tests/packaging/jobs.sh" ./link
"$source/tests/packaging/window.sh" "$top/bin/raydial"
