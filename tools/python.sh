# The Python package, for ./dev, which sources this file. The program itself never needs Python.
# shellcheck shell=bash disable=SC2154

# The system's own, since the packages are installed for that one. PYTHON names another, which must have numpy.
python=${PYTHON:-/usr/bin/python3}

build_python() {
  build_program python
  local build=$root/build/release
  if [[ ! -f $build/python/interpreter || $(<"$build/python/interpreter") != "$python" ]] ||
    ! grep --quiet '^RAYDIAL_PYTHON:BOOL=ON' "$build/CMakeCache.txt"; then
    cmake "$build" --log-level=WARNING -U '*Python_*' -U 'PYTHON_*' -DRAYDIAL_PYTHON=ON -DPython_EXECUTABLE="$python" >&2
    echo "$python" >"$build/python/interpreter"
  fi
  cmake --build "$build" --parallel "$(build_jobs)" --target raydial_python >&2
}

write_python_stubs() {
  build_python
  PYTHONPATH=$root/build/release/python "$python" -B "$root/tools/python_stubs.py" --write
}
