# The conda-forge packages that stand in for Debian's, and how ./dev puts them in a folder of the user's own.
# shellcheck shell=bash disable=SC2034

# Programs built with these packages run on this glibc, as Debian 10 and RHEL 8 have it, and on all later ones.
conda_glibc=2.28
# The everyday tests run on Debian, so the compiler and the libraries whose headers change most keep to its versions.
# Later builds of SDL 2 have no title bar on GNOME's Wayland, and later ones of Dear ImGui need Vulkan.
conda_libraries=(glm=0.9.9 libhwy=1 tbb-devel embree=4 assimp=6 tomlplusplus=3 cereal=1 fmt=9 openexr=3 zlib
  nlohmann_json=3 draco=1 meshoptimizer libjpeg-turbo libpng libdeflate libwebp-base libtiff giflib=5 libexif lcms2
  libzip pugixml utfcpp 'occt=7=novtk*' openimagedenoise=2 sdl2=2.30 imgui=1.90 cli11=2 fontconfig xorg-libx11 font-inter)
conda_tools=(gxx=12 conda-gcc-specs binutils "sysroot_linux-$(uname -m | sed s/x86_//)=$conda_glibc" cmake ninja pkg-config
  ccache patchelf gtest gmock xorg-xorgproto expat libgl-devel freetype)
conda_python=(python=3.11 numpy pybind11=2 mypy)
# These are fetched only where the system has none. Each pair is a program and its package.
conda_program_helpers=(ffmpeg:ffmpeg)
conda_test_helpers=(Xvfb:xorg-xvfb-server xdotool:xdotool parallel:parallel git:git)

conda_home=${RAYDIAL_CONDA_HOME:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/raydial}

# A shell that has been set up for micromamba knows where it is, even if it is not on the PATH.
find_micromamba() { command -v micromamba || { [[ ${MAMBA_EXE:-} == *micromamba && -x $MAMBA_EXE ]] && echo "$MAMBA_EXE"; }; }

# conda_create FOLDER ARGUMENT...: --quiet would hide micromamba's errors too, so its words go to a log.
conda_create() {
  mkdir -p "$conda_home" || return
  if ! CONDA_OVERRIDE_GLIBC=$conda_glibc CONDA_PKGS_DIRS=$conda_home/pkgs "$(find_micromamba)" create --yes \
    --root-prefix "$conda_home" --override-channels --channel conda-forge --prefix "$@" &>"$conda_home/log"; then
    tail "$conda_home/log" >&2 && return 1
  fi
  forget_downloads '*.conda' && forget_downloads '*.tar.bz2'
}

# School accounts have little room.
forget_downloads() { find "$conda_home/pkgs" -name "$1" -prune -exec rm -rf {} +; }

# conda_folder NAME PACKAGE...: each list of packages has a folder of its own, so no build sees its libraries change.
conda_folder() { echo "$conda_home/$1-$(cksum <<<"${*:2}" | cut -d ' ' -f 1)"; }

# conda_install FOLDER PACKAGE...: an install that was interrupted lacks the mark, and starts again.
conda_install() {
  [[ ! -f $1/.complete ]] || return 0
  echo "dev: installing from conda-forge into $1: ${*:2}" >&2
  rm -rf "$1"
  conda_create "$@" && touch "$1/.complete"
}

conda_failed() {
  echo "dev: micromamba could not install those packages. It needs to reach conda-forge, and 3 GB in $conda_home." >&2
  exit 1
}

# Sets conda_prefix, and points the compiler, CMake and pkg-config at it, and away from the system's libraries.
use_conda_libraries() {
  if [[ $conda_home != /* || $conda_home == *[[:space:]:]* ]]; then
    echo "dev: conda-forge's compiler cannot live in '$conda_home'." \
      "Set RAYDIAL_CONDA_HOME to the full path of a folder, with no space or colon in it." >&2
    exit 1
  fi
  local packages=("${conda_tools[@]}" "${conda_libraries[@]}")
  conda_prefix=$(conda_folder libraries "${packages[@]}")
  conda_install "$conda_prefix" "${packages[@]}" || conda_failed
  export PATH=$conda_prefix/bin:$PATH CC=$conda_prefix/bin/gcc CXX=$conda_prefix/bin/g++ CMAKE_PREFIX_PATH=$conda_prefix \
    PKG_CONFIG_LIBDIR=$conda_prefix/lib/pkgconfig:$conda_prefix/share/pkgconfig
  unset PKG_CONFIG_PATH
}

# Python has a folder of its own, since the program does not need it. Sets python.
use_conda_python() {
  local folder
  folder=$(conda_folder python "${conda_python[@]}")
  conda_install "$folder" "${conda_python[@]}" || conda_failed
  python=${PYTHON:-$folder/bin/python}
  export pybind11_ROOT=$folder
}

# Debian 12 has no Open Image Denoise. The program loads conda-forge's as it runs, so nothing is built again.
use_conda_oidn() {
  local folder=${conda_prefix:-}
  if [[ -z $folder ]]; then
    find_micromamba >/dev/null || { echo "dev: this needs micromamba, from https://mamba.readthedocs.io" >&2 && exit 1; }
    folder=$(conda_folder oidn openimagedenoise=2)
    conda_install "$folder" openimagedenoise=2 || conda_failed
  fi
  export RAYDIAL_OIDN=$folder/lib/libOpenImageDenoise.so.2
}

# use_conda_helpers NAME PROGRAM:PACKAGE...: Raydial works without these, so a failure is only told.
use_conda_helpers() {
  local pair packages=() folder
  for pair in "${@:2}"; do has "${pair%:*}" || packages+=("${pair#*:}"); done
  ((${#packages[@]} > 0)) || return 0
  folder=$(conda_folder "$1" "${packages[@]}")
  if conda_install "$folder" "${packages[@]}"; then
    export PATH=$PATH:$folder/bin
  else
    echo "dev: going on without ${packages[*]}" >&2
  fi
}

# Names what the tests must do without. They skip for nothing else, so with Debian's packages none is ever skipped.
tell_tests_what_lacks() {
  local program lacking=(dpkg Wayland) # conda-forge has no weston, and its SDL knows only X11.
  for program in Xvfb xdotool setxkbmap ffmpeg parallel; do has "$program" || lacking+=("$program"); done
  [[ -n $(fc-list :lang=zh) ]] || lacking+=(Chinese-font)
  echo "dev: the tests that need one of these will be skipped: ${lacking[*]}" >&2
  export RAYDIAL_TESTS_LACK=${lacking[*]}
}
