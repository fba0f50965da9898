#!/usr/bin/env bash
# program.sh BUILD: installs the program, moves it elsewhere, and has its window open the welcome scene from there.
set -euo pipefail
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/first" --component program
mv "$work/first" "$work/moved here"
cd "$work"
program="$work/moved here/bin/raydial"
"$program" check --strict "moved here"/share/raydial/{examples,books/weekend,books/challenge}/*.toml
"$program" check "$scripts/../io/exports/z_up/model.fbx"
if ldd "$program" | grep assimp; then exit 1; fi
for option in $(for command in "" render check explain compare convert bench; do "$program" $command --help; done | grep -E '^  -' | grep -oE -- '--[a-z-]+' | sort -u); do
  [[ $option =~ ^--(help|version|output)$ ]] || tr -d '\134' <"moved here/share/man/man1/raydial.1" | grep -q -- "$option" || { echo "the man page lacks $option" && exit 1; }
done
"$scripts/window.sh" "$program"
