#!/usr/bin/env bash
# key_tables.sh RAYDIAL [--write]: checks, or rewrites, the tables in docs/reference/keys.md that come from the property tables.
set -euo pipefail
page=$(dirname "${BASH_SOURCE[0]}")/../docs/reference/keys.md
wanted=$(sed '/^<!-- keys/q' "$page" && echo && "$1" keys && sed -n '/^<!-- end of keys/,$p' "$page")
if [[ ${2:-} == --write ]]; then
  echo "$wanted" >"$page"
else
  diff "$page" - <<<"$wanted" || { echo "docs/reference/keys.md is out of date: run ./dev docs" && exit 1; }
fi
