#!/usr/bin/env bash
# deb.sh BUILD [FILE...]: packs the program's .deb, asks apt whether it would install, and tries what it holds, also on
# the files. It needs no root, and installs nothing.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(realpath "$1") files=()
for file in "${@:2}"; do files+=("$(realpath "$file")"); done
fail() { echo "$*" && exit 1; }
if [[ ${RAYDIAL_TESTS_LACK:-} =~ dpkg ]]; then echo "A .deb must be built against Debian's packages." && exit 77; fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$build/CPackConfig.cmake" -B "$work" -D CPACK_COMPONENTS_ALL=program
deb=$(echo "$work"/raydial_*.deb)
needs=$(dpkg-deb --field "$deb" Depends)
for library in libsdl2 libembree libassimp libocct-data-exchange; do
  [[ $needs == *$library* ]] || fail "the .deb does not ask for $library, only for $needs"
done
apt-get install --simulate --no-install-recommends "$deb" >/dev/null
dpkg-deb --extract "$deb" root
"$scripts/jobs.sh" root/usr/bin/raydial "${files[@]}"
echo "${deb##*/} takes $(du -h "$deb" | cut -f 1), and works."
