# The Debian packages that ./dev needs, and how it gets them.
# shellcheck shell=bash disable=SC2034

core_libraries=(libglm-dev libhwy-dev libtbb-dev libembree-dev libassimp-dev libtomlplusplus-dev
  libcereal-dev libfmt-dev libstb-dev libopenexr-dev zlib1g-dev nlohmann-json3-dev libdraco-dev libmeshoptimizer-dev
  libturbojpeg0-dev libpng-dev libdeflate-dev libwebp-dev libtiff-dev libminizip-dev libpugixml-dev)
program_packages=(g++ cmake ninja-build pkg-config "${core_libraries[@]}" libsdl2-dev libimgui-dev libcli11-dev
  libfontconfig-dev libx11-dev ffmpeg fonts-inter libdecor-0-plugin-1-cairo) # The last draws a title bar where Wayland does not.
test_packages=(ccache libgtest-dev libgmock-dev xvfb xauth xdotool x11-xkb-utils weston libegl1 libgles2 libgl1-mesa-dri fonts-wqy-microhei
  parallel git)
clang_packages=(clang libclang-rt-dev)
# Tachyon and Assimp are peers to race; the last two take the screenshots of the manual.
bench_packages=(python3 tachyon-bin-nox assimp-utils time imagemagick x11-apps)

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: this is not Debian or Ubuntu. If the build fails, install your system's form of: $*" >&2
    return
  fi
  local missing=() package
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "dev: installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Dear ImGui's SDL back ends are in its package's doc folder, which slim systems do not install.
unpack_imgui_back_ends() {
  local folder=usr/share/doc/libimgui-dev/examples/backends
  if ! command -v apt-get >/dev/null || compgen -G "/$folder/*sdl*.cpp" >/dev/null || [[ -d $1/$folder ]]; then return; fi
  mkdir -p "$1"
  (cd "$1" && { apt-get download -qq libimgui-dev || { as_root apt-get update -qq && apt-get download -qq libimgui-dev; }; } &&
    dpkg-deb --extract libimgui-dev_*.deb .) >&2
}
