#!/usr/bin/env bash
# licences.sh FOLDER LIBRARY...: gathers the licences of these shared libraries, and of all that is compiled into the
# program. Each package gets a folder, and INDEX.txt says which package each library is from.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/tools/packages.sh"
source "$root/tools/conda.sh"
folder=$1
shift

fail() { echo "licences: $*" >&2 && exit 1; }

# Since /lib became a link to /usr/lib, dpkg may know a file by either path. It is slow, so it is asked once for all.
debian_owners() {
  local paths
  mapfile -t paths < <(realpath "$@")
  dpkg-query --search "${paths[@]}" "${paths[@]#/usr}" 2>/dev/null || true
}

debian_owner() { grep --fixed-strings --max-count 1 "/$(basename "$(realpath "$1")")" <<<"$owners" | cut -d : -f 1; }

debian_licence() {
  cp "/usr/share/doc/$1/copyright" "$2"
  dpkg-query --show --showformat="Debian's \${source:Package} \${source:Version}\n" "$1" | sort -u >"$2/ORIGIN.txt"
}

conda_field() { sed -n "s/^ \{1,4\}\"$2\": \"\(.*\)\",\?$/\1/p" "$1"; }

conda_owner() {
  local record
  record=$(grep --files-with-matches --fixed-strings "\"lib/$(basename "$(realpath "$1")")\"" "$prefix"/conda-meta/*.json) &&
    conda_field "${record%%$'\n'*}" name
}

conda_record() { grep --files-with-matches "^ \{1,4\}\"name\": \"$1\"" "$prefix"/conda-meta/*.json; }
conda_unpacked() { conda_field "$(conda_record "$1")" extracted_package_dir; }

conda_licence() {
  local record unpacked terms
  record=$(conda_record "$1") unpacked=$(conda_unpacked "$1")
  # A few packages leave their licence's text to a relative or a header.
  case $1 in
    libgcc | libgomp | libstdcxx) cp "$unpacked"/share/licenses/*/* "$(conda_unpacked binutils)/info/licenses/COPYING3" "$2" ;;
    libfreetype6) cp -r "$(conda_unpacked freetype)/info/licenses/." "$2" ;;
    utfcpp) sed '/^\*\//q' "$unpacked/include/utf8.h" >"$2/LICENSE" ;;
    *) cp -r "$unpacked/info/licenses/." "$2" ;;
  esac
  terms=$(conda_field "$record" license)
  echo "conda-forge's $(basename "$record" .json)${terms:+, under $terms}" >"$2/ORIGIN.txt"
  # The GNU licences ask for the source. The recipe says where it is, and how it was changed and built.
  if [[ $terms == *GPL* ]]; then cp -r "$unpacked/info/recipe" "$2"; fi
}

mkdir -p "$folder"
prefix=$(realpath "$(dirname "$1")/..")
if [[ -d $prefix/conda-meta ]]; then
  origin=conda packages=("${conda_libraries[@]%%=*}")
elif has dpkg-query; then
  origin=debian packages=("${core_libraries[@]}" "${app_libraries[@]}")
  owners=$(debian_owners "$@")
  cp -r /usr/share/common-licenses "$folder" # Debian's copyright files point to these.
else
  fail "only those of Debian's and conda-forge's packages can be found"
fi

for library in "$@"; do
  package=$("${origin}_owner" "$library") || fail "no package owns $library"
  packages+=("$package")
  echo "$(basename "$library") $package"
done >"$folder/INDEX.txt"
sort -o "$folder/INDEX.txt" "$folder/INDEX.txt"

for package in "${packages[@]}"; do
  [[ ! -d $folder/$package ]] || continue
  mkdir "$folder/$package"
  "${origin}_licence" "$package" "$folder/$package"
done
