#!/usr/bin/env bash
# run.sh BUILD SECONDS runs whatever has threads, from a build with ThreadSanitizer. It fails if a race is reported.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export TSAN_OPTIONS="suppressions='$here/suppressions.txt' halt_on_error=1"
export XDG_DATA_HOME=$work XDG_CONFIG_HOME=$work SDL_VIDEO_DRIVER=offscreen SDL_AUDIO_DRIVER=dummy

# The sanitizer's own memory has no room among the random addresses of newer kernels.
run() {
    setarch --addr-no-randomize "$@"
}

for game in "$here"/../../games/*/; do
    run "$build/bench-soak" "$game" "$2" 1
    run "$build/redgem" run "$game" --frames 20 --size 160x90
    if grep -qs '"network"' "$game/game.json"; then
        run "$build/redgem" run "$game" --no-render --frames 120 --host --port 0
    fi
done
run "$build/tests/net_store_test"
run "$build/tests/net_metrics_test"
echo "threads: no races"
