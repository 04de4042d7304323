#!/bin/sh
# Gradescope runs this once, to build its image. The zip holds all that labrun needs, so nothing is
# downloaded.
set -eu
here=$(dirname "$(readlink -f "$0")")
[ -d "$here/lib" ] || here=/autograder/source
chmod +x "$here/lib/loader" "$here/bin/labrun"
"$here/lib/loader" --library-path "$here/lib" "$here/bin/labrun" list --course "$here/course"
