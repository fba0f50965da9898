# Chooses where the compiler and the libraries come from, and gets them. ./dev sources this.
# shellcheck shell=bash disable=SC2154
source "$root/tools/packages.sh"
source "$root/tools/conda.sh"

# tell_what_is_missing DEBIAN_PACKAGE...
tell_what_is_missing() {
  echo "dev: there is no way here to get the compiler and the libraries. Any one of these would do:"
  echo "  - Put micromamba on the PATH. It is one file and needs no root. ./dev then takes the rest from conda-forge."
  if is_debian; then
    echo "  - Ask for this to be run as root: apt-get install $(missing_packages "$@" | xargs)"
  else
    echo "  - This is not Debian 12 or a newer relative. Install your system's form of the following, and set" \
      "RAYDIAL_PACKAGES=system: $*"
  fi
}

# choose_route DEBIAN_PACKAGE...: prints debian, conda or system.
choose_route() {
  case ${RAYDIAL_PACKAGES:-} in
    debian | system) echo "$RAYDIAL_PACKAGES" ;;
    conda)
      find_micromamba >/dev/null || { echo "dev: RAYDIAL_PACKAGES=conda needs micromamba on the PATH" >&2 && return 1; }
      echo conda
      ;;
    '')
      if is_debian && { [[ -z $(missing_packages "$@") ]] || can_be_root; }; then
        echo debian
      elif find_micromamba >/dev/null; then
        echo conda
      else
        tell_what_is_missing "$@" >&2 && return 1
      fi
      ;;
    *) echo "dev: RAYDIAL_PACKAGES must be debian, conda or system" >&2 && return 1 ;;
  esac
}

# provide GROUP...: the groups are those of tools/packages.sh, such as program and test. The first call sets route.
route=
provide() {
  local group list packages=()
  for group in "$@"; do list="${group}_packages[@]" && packages+=("${!list}"); done
  [[ -n $route ]] || route=$(choose_route "${packages[@]}") || exit
  case $route in
    debian)
      install_packages "${packages[@]}"
      unpack_imgui_back_ends "$root/build/imgui-package"
      ;;
    conda)
      use_conda_libraries
      use_conda_helpers program "${conda_program_helpers[@]}"
      if [[ " $* " == *" test "* ]]; then use_conda_helpers test "${conda_test_helpers[@]}"; fi
      if [[ " $* " == *" python "* ]]; then use_conda_python; fi
      ;;
  esac
}
