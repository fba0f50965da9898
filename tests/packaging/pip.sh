#!/usr/bin/env bash
# pip.sh [FILE...]: has pip make a wheel from a git URL of the last commit, which is what installing from one does. It
# then installs that wheel in a fresh environment, and tries it, also on the files. It compiles the core, so it is no
# part of ./dev test. pip needs an index, or PIP_FIND_LINKS with a folder of wheels.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
files=()
for file in "$@"; do files+=("$(realpath "$file")"); done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

"${PYTHON:-/usr/bin/python3}" -m venv fresh
fresh/bin/pip wheel --quiet --no-deps --wheel-dir . "git+file://$root@$(git -C "$root" rev-parse HEAD)"
fresh/bin/pip install --quiet raydial-*.whl
fresh/bin/python -m zipfile --create sent.zip "$root/tests/io/exports/z_up/model.fbx"
XDG_CACHE_HOME=$work fresh/bin/python - "$root"/{assets/examples/00-sunlit-room.toml,tests/io/cad/part.stp} sent.zip "${files[@]}" <<'PYTHON'
import importlib.metadata, pathlib, raydial, sys
scene = raydial.Scene(world=raydial.World(sky=(1, 0, 0)))
assert raydial.render(scene, (4, 2)).tolist() == [[[255, 0, 0]] * 4] * 2
for file in sys.argv[1:]:
    assert raydial.render(raydial.load(file), (48, 27), samples=2).std(axis=(0, 1)).min() > 1, file
assert raydial.__version__ == importlib.metadata.version("raydial")
assert all((pathlib.Path(raydial.__file__).parent / name).is_file() for name in ("py.typed", "_core.pyi"))
PYTHON
echo "The package builds from a git URL, and its wheel works."
