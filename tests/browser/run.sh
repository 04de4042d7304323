#!/usr/bin/env bash
# Runs one file of browser tests, or says what it lacks and exits with 77.
#
# Usage: tests/browser/run.sh LABRUN FILE [chromium|firefox]
set -euo pipefail
LABRUN=$(readlink -f -- "$1")
export LABRUN LABRUN_BROWSER=${3:-chromium}
cd "${BASH_SOURCE[0]%/*}"

lacks() {
  echo "Skipped: the browser tests need $1"
  exit 77
}

node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null ||
  lacks "Node.js 20 or later"
if [[ $LABRUN_BROWSER == firefox ]]; then
  command -v "${FIREFOX:-firefox-esr}" >/dev/null || lacks "firefox-esr on PATH, or a browser named in FIREFOX"
else
  command -v "${CHROMIUM:-chromium}" >/dev/null || lacks "chromium on PATH, or a browser named in CHROMIUM"
fi
[[ -d ../../node_modules/playwright-core ]] || lacks "playwright-core: run npm ci"

exec node "$2"
