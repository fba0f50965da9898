#!/usr/bin/env bash
# pip.sh: installs the Python package in fresh environments, from a wheel and from a git URL of the last commit. It
# compiles the core twice, so it is no part of ./dev test. pip needs an index, or PIP_FIND_LINKS with a folder of wheels.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

# check NAME: the environment of that name has the whole package, and it renders.
check() {
  "$1/bin/python" - "$root/tests/io/exports/z_up/model.fbx" <<'PYTHON'
import importlib.metadata, pathlib, raydial, sys
scene = raydial.Scene(world=raydial.World(sky=(1, 0, 0)))
assert raydial.render(scene, (4, 2)).tolist() == [[[255, 0, 0]] * 4] * 2
assert raydial.load(sys.argv[1]).objects  # This needs a helper.
assert raydial.__version__ == importlib.metadata.version("raydial")
assert all((pathlib.Path(raydial.__file__).parent / name).is_file() for name in ("py.typed", "_core.pyi"))
PYTHON
  echo "The package works when installed from a $1."
}

for name in wheel url; do "${PYTHON:-/usr/bin/python3}" -m venv "$name"; done
wheel/bin/pip wheel --quiet --no-deps --wheel-dir . "$root"
wheel/bin/pip install --quiet raydial-*.whl
check wheel
url/bin/pip install --quiet "git+file://$root@$(git -C "$root" rev-parse HEAD)"
check url
