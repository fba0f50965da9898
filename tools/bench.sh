# ./dev bench: each benchmark behind docs/performance.md, with the peers that it needs. ./dev sources this.
# shellcheck shell=bash disable=SC2154

bench_usage() {
  cat <<'TEXT'
./dev bench phong [SCENE...]       a frame beside OSPRay and Tachyon
./dev bench cycles SAMPLES         equal noise on real models, beside Cycles and Mitsuba
./dev bench rooms ROOMS            equal error in real rooms, beside Cycles and Mitsuba
./dev bench denoise SAMPLES ROOMS  the built-in denoiser beside Open Image Denoise
./dev bench f3d SAMPLES            the first picture and a frame of a model, beside F3D
./dev bench fidelity SAMPLES       pictures of Khronos's models, beside published renderers'
./dev bench mitsuba [CASE...]      pictures of Mitsuba scenes, block by block beside Mitsuba's own
./dev bench embree MODEL...        single rays, beside Embree's traversal
./dev bench scaling FILE...        the serial share of loading, a frame and the cache, and its forecast for 16 cores
./dev bench cornell                each method of indirect light, beside OSPRay's path tracer
./dev bench motion ROOMS SAMPLES   how true the live picture is while it moves, and how soon it is clean
./dev bench window SCENE...        how the real window keeps up
./dev bench growth                 how a frame's time grows
./dev bench verdicts [--help]      how often compare is right about pictures from independent ray tracers
./dev bench cliffs | loading       inputs whose cost could grow faster than they do

Most peers come from conda-forge, or from PyPI into conda-forge's Python, so those races need micromamba.
SAMPLES and ROOMS are folders of other people's files. docs/performance.md says where to get them.
TEXT
}

# run_bench SCRIPT 'PACKAGE...' [ARGUMENTS]
run_bench() {
  local peers
  read -ra peers <<<"$2"
  install_packages python3 python3-numpy python3-pil "${peers[@]}"
  build_program
  "$python" -B "$root/bench/$1" "$root/build/release/raydial" "${@:3}"
}

# run_bench_program TARGET [ARGUMENTS]
run_bench_program() {
  build_program
  cmake --build "$root/build/release" --target "$1" >&2
  "$root/build/release/bench/$1" "${@:2}"
}

bench() {
  local blender_needs="libgl1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1 libxt6"
  case ${1:-} in
    phong) run_bench race.py tachyon-bin-nox "${@:2}" ;;
    cycles) run_bench race_cycles.py "$blender_needs" "${@:2}" ;;
    rooms) run_bench race_rooms.py "$blender_needs" "${@:2}" ;;
    denoise) provide program && use_conda_oidn && run_bench denoise.py "" "${@:2}" ;;
    f3d) run_bench race_f3d.py "xvfb xauth" "${@:2}" ;;
    fidelity | cliffs | loading) run_bench "$1.py" "" "${@:2}" ;;
    verdicts) run_bench verdicts/verdicts.py "" "${@:2}" ;;
    window) run_bench measure.py "xvfb xdotool" "$@" ;;
    growth) run_bench measure.py "" growth "$root/docs/images/growth.svg" ;;
    cornell) build_program && "$root/bench/cornell.sh" ;;
    mitsuba)
      install_packages python3
      build_program
      "$("$python" -B "$root/bench/peers.py")" -B "$root/bench/mitsuba_blocks.py" "$root/build/release/raydial" "${@:2}"
      ;;
    motion)
      build_program
      cmake --build "$root/build/release" --target motion >&2
      run_bench motion.py "" "${@:2}"
      ;;
    embree) run_bench_program embree_rays "${@:2}" ;;
    scaling) run_bench_program "$@" ;;
    *) bench_usage >&2 && return 2 ;;
  esac
}
