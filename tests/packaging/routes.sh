#!/usr/bin/env bash
# routes.sh SOURCE: where ./dev gets its packages on several kinds of machine. Small scripts play the system's programs.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/source"
cp -r "$1/dev" "$1/tools" "$work/source"
# Root can always install, so the copy is told that it is someone else.
sed -i 's/EUID == 0/0/' "$work/source/tools/packages.sh"
mkdir -p "$work/source/build/imgui-package/usr/share/doc/libimgui-dev/examples/backends"

# play PROGRAM [SCRIPT]: each call of it is also noted.
play() {
  printf '#!/usr/bin/env bash\necho "%s $*" >>"%s"\n%s\n' "$1" "$work/calls" "${2:-}" >"$work/bin/$1"
  chmod +x "$work/bin/$1"
}

# machine GLIBC GROUPS [MISSING_PACKAGE]: a relative of Debian without micromamba.
machine() {
  rm -rf "${work:?}"/{bin,home,source/build/release}
  mkdir "$work/bin" "$work/home"
  for program in awk bash cat cksum cut dirname env find grep mkdir mv nproc rm sed sort tail touch uname xargs echo; do
    ln -s "$(type -P "$program")" "$work/bin"
  done
  play getconf "echo glibc $1"
  play id "echo $2"
  play dpkg-query "[[ \${*: -1} == '${3:-}' ]] || echo installed"
  play dpkg "printf '%s\n' \$4 \$2 | sort --version-sort --check=quiet"
  play sudo "[[ \$1 != -n ]]"
  play cmake "mkdir -p '$work/source/build/release/python' && echo \"compiler \${CXX:-}\" >>'$work/calls'"
  for program in apt-get ctest fc-list; do play "$program"; done
}

# with_micromamba [PATTERN]: it fails if its arguments match.
with_micromamba() {
  play micromamba "[[ \$* != ${1:-none} ]] || { echo 'it does not exist' && exit 1; }
    while [[ \$1 != --prefix ]]; do shift; done
    mkdir -p \"\$2\" \"\$CONDA_PKGS_DIRS\""
}

# dev STATUS COMMAND [NAME=VALUE...]
dev() {
  local status=0
  : >"$work/calls"
  env -i PATH="$work/bin" HOME="$work/home" "${@:3}" "$work/source/dev" "$2" &>"$work/said" || status=$?
  ((status == $1)) || fail "the status is $status"
}

fail() { echo "$situation: $*" && cat "$work/said" "$work/calls" && exit 1; }
expect() { grep --quiet -E -- "$2" "$work/$1" || fail "no '$2' in $1"; }
expect_no() { ! grep --quiet -E -- "$2" "$work/$1" || fail "'$2' in $1"; }

situation="all of Debian's packages are there"
machine 2.36 pupil && with_micromamba
play ctest "[[ -z \${RAYDIAL_TESTS_LACK:-} ]]"
dev 0 test RAYDIAL_WERROR=ON
expect calls 'RAYDIAL_WERROR=ON'
expect_no calls '^(sudo|apt-get|micromamba)'

situation="an administrator lacks a package"
machine 2.36 "teacher sudo" libhwy-dev && with_micromamba
dev 0 build
expect calls '^sudo .*apt-get install .*recommends libhwy-dev$'
expect_no calls '^micromamba'

situation="a pupil lacks a package, and micromamba"
machine 2.36 pupil libhwy-dev
dev 1 build
expect said 'micromamba on the PATH'
expect said 'apt-get install libhwy-dev$'
expect_no calls '^(cmake|sudo [^-])'

situation="a pupil lacks a package, but has micromamba"
with_micromamba
dev 0 build
expect calls "^micromamba create .*--override-channels --channel conda-forge --prefix $work/home/.cache/raydial/.* libhwy"
expect calls "^compiler $work/home/.cache/raydial/"
dev 0 build
expect_no calls '^(micromamba|cmake -S)'

situation="the package has since been installed"
touch "$work/source/build/release/CMakeCache.txt"
play dpkg-query "echo installed"
dev 0 build
expect calls '^compiler $'
[[ ! -e $work/source/build/release/CMakeCache.txt ]] || fail "CMake still remembers conda-forge's libraries"

situation="the system is too old, even for root"
machine 2.35 "teacher sudo"
dev 1 build
expect said 'not Debian 12.*RAYDIAL_PACKAGES=system: g\+\+ cmake'
dev 0 build RAYDIAL_PACKAGES=system
expect_no calls '^(sudo|apt-get)'

situation="conda-forge lacks a library"
with_micromamba '*embree*'
dev 1 build
expect said 'it does not exist'
expect_no calls '^cmake'

situation="conda-forge lacks Xvfb"
with_micromamba '*xvfb*'
play ctest "[[ \$RAYDIAL_TESTS_LACK == *Xvfb* ]]"
dev 0 test
expect said 'will be skipped: dpkg Wayland Xvfb'

situation="the settings are wrong"
dev 1 build RAYDIAL_CONDA_HOME="$work/home/a b"
expect said 'no space'
dev 1 build RAYDIAL_PACKAGES=nix
expect said 'must be debian, conda or system'
