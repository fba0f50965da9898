# The Debian packages that ./dev needs, and how it gets them.
# shellcheck shell=bash disable=SC2034

core_libraries=(libglm-dev libhwy-dev libtbb-dev libembree-dev libassimp-dev libtomlplusplus-dev
  libcereal-dev libfmt-dev libopenexr-dev zlib1g-dev nlohmann-json3-dev libdraco-dev libmeshoptimizer-dev
  libjpeg-dev libpng-dev libdeflate-dev libwebp-dev libtiff-dev libgif-dev libexif-dev
  liblcms2-dev libzip-dev libpugixml-dev libutfcpp-dev libocct-data-exchange-dev)
app_libraries=(libsdl2-dev libimgui-dev libcli11-dev libfontconfig-dev libx11-dev fonts-inter)
program_packages=(g++ cmake ninja-build pkg-config "${core_libraries[@]}" "${app_libraries[@]}"
  ffmpeg libdecor-0-plugin-1-cairo) # The last draws a title bar where Wayland does not.
python_packages=(python3-dev python3-numpy python3-venv pybind11-dev mypy)
packaging_packages=(dpkg-dev file patchelf)
test_packages=(ccache libgtest-dev libgmock-dev xvfb xdotool x11-xkb-utils weston libegl1 libgles2 libgl1-mesa-dri fonts-wqy-microhei
  parallel git "${packaging_packages[@]}" "${python_packages[@]}")
picture_packages=(xvfb xdotool python3-numpy python3-pil wkhtmltopdf)
lint_packages=(clang-format clang-tidy shellcheck python3 flake8 mypy)
clang_packages=(clang libclang-rt-dev)

has() { command -v "$1" >/dev/null; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Only an administrator is asked for a password. On a school's machine, sudo would report anyone else who tried.
can_be_root() {
  ((EUID == 0)) || { has sudo && { [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]] || sudo -n -l apt-get &>/dev/null; }; }
}

# Debian 12, or a relative that is no older. The CMake and the libraries of Ubuntu 22.04 are too old.
is_debian() {
  local glibc
  has apt-get && glibc=$(getconf GNU_LIBC_VERSION) && dpkg --compare-versions "${glibc#glibc }" ge 2.36
}

missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || echo "$package"
  done
}

install_packages() {
  if ! is_debian; then
    echo "dev: this is not Debian 12 or a newer relative. If what follows fails, install your system's form of: $*" >&2
    return
  fi
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if ! can_be_root; then
    echo "dev: packages are missing, and only root can install them: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  echo "dev: installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Dear ImGui's SDL back ends are in its package's doc folder, which slim systems do not install.
unpack_imgui_back_ends() {
  local folder=usr/share/doc/libimgui-dev/examples/backends
  if ! is_debian || compgen -G "/$folder/*sdl*.cpp" >/dev/null || [[ -d $1/$folder ]]; then return; fi
  mkdir -p "$1/lists/partial"
  # Such a system may have no package lists either. An apt with lists of its own needs no root.
  local own_apt=(apt-get -qq -o Dir::State::lists="$1/lists" -o Dir::Cache="$1" -o APT::Sandbox::User="$(id -un)")
  (cd "$1" && { apt-get download -qq libimgui-dev || { "${own_apt[@]}" update && "${own_apt[@]}" download libimgui-dev; }; } &&
    dpkg-deb --extract libimgui-dev_*.deb .) >&2
}
