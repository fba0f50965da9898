#!/bin/sh
# The tarball's bin/raydial. The desktop's own libraries suit its drivers, keyboard and fonts, so they come first. A
# machine that lacks one, such as a node of a render farm, gets the spare copies.
top=$(dirname "$(dirname "$(readlink -f "$0")")")
case $(LD_TRACE_LOADED_OBJECTS=1 "$top/libexec/raydial") in
  *"=> not found"*)
    export LD_LIBRARY_PATH="$top/lib/spare${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
    # The copies would look for these where they were built.
    export FONTCONFIG_PATH="${FONTCONFIG_PATH:-/etc/fonts}" XLOCALEDIR="${XLOCALEDIR:-/usr/share/X11/locale}"
    ;;
esac
exec "$top/libexec/raydial" "$@"
