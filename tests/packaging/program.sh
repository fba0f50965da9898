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
"$program" check --strict "moved here"/share/raydial/{examples,books/weekend,books/next-week,books/challenge}/*.toml
"$scripts/jobs.sh" "$program"
# As a file manager runs the thumbnailer.
thumbnailer=$(sed -n 's/^Exec=raydial //; T; s/%s/64/g; s/%i/model.stl/; s/%o/thumbnail.png/; p' "moved here/share/thumbnailers/raydial.thumbnailer")
cp "$scripts/../io/exports/z_up/control.stl" model.stl
read -ra words <<<"$thumbnailer"
"$program" "${words[@]}"
[[ $(od -An -tu1 -j16 -N8 thumbnail.png | tr -s ' ') == " 0 0 0 64 0 0 0 64" ]]
if ldd "$program" | grep -e assimp -e libTK; then exit 1; fi
man_page=$(tr -d '\134' <"moved here/share/man/man1/raydial.1")
for option in $(for command in "" render check explain compare convert bench; do "$program" $command --help; done | grep -E '^  -' | grep -oE -- '--[a-z-]+' | sort -u); do
  [[ $option =~ ^--(help|version|output)$ ]] || [[ $man_page == *"$option"* ]] || { echo "the man page lacks $option" && exit 1; }
done
"$scripts/window.sh" "$program"
