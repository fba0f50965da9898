# ./dev bench: each benchmark behind docs/performance.md, with the peers that it needs. ./dev sources this.
# shellcheck shell=bash disable=SC2154

bench_usage() {
  cat <<'TEXT'
./dev bench phong [SCENE...]       a frame beside OSPRay and Tachyon; needs micromamba
./dev bench cycles SAMPLES         equal noise on real models, beside Blender's Cycles
./dev bench rooms ROOMS            equal error in real rooms, beside Cycles and Mitsuba; needs micromamba
./dev bench f3d SAMPLES            the first picture and a frame of a model, beside F3D
./dev bench fidelity SAMPLES       pictures of Khronos's models, beside published renderers'
./dev bench embree MODEL...        single rays, beside Embree's traversal
./dev bench cornell                each method of indirect light, beside OSPRay's path tracer; needs micromamba
./dev bench window SCENE...        how the real window keeps up
./dev bench growth                 how a frame's time grows
./dev bench cliffs | loading       inputs whose cost could grow faster than they do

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

bench() {
  case ${1:-} in
    phong) run_bench race.py tachyon-bin-nox "${@:2}" ;;
    cycles) run_bench race_cycles.py blender "${@:2}" ;;
    rooms) run_bench race_rooms.py blender "${@:2}" ;;
    f3d) run_bench race_f3d.py "f3d libgl1-mesa-dri xvfb xauth" "${@:2}" ;;
    fidelity | cliffs | loading) run_bench "$1.py" "" "${@:2}" ;;
    window) run_bench measure.py "xvfb xdotool" "$@" ;;
    growth) run_bench measure.py "" growth "$root/docs/images/growth.svg" ;;
    cornell) build_program && "$root/bench/cornell.sh" ;;
    embree)
      build_program
      cmake --build "$root/build/release" --target embree_rays >&2
      "$root/build/release/bench/embree_rays" "${@:2}"
      ;;
    *) bench_usage >&2 && return 2 ;;
  esac
}
