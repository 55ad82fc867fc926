#!/usr/bin/env bash
# Runs a build script in Blender with no window: run.sh build_platformer.py games/platformer
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
blender=${BLENDER:-blender}

if (($# == 0)); then
    echo "usage: run.sh SCRIPT.py [ARGUMENT...]" >&2
    exit 2
fi
script=$1
shift
[[ -f $script || ! -f $here/$script ]] || script=$here/$script
if [[ ! -f $script ]]; then
    echo "run.sh: $script is neither in this folder nor in $here" >&2
    exit 2
fi
if ! command -v "$blender" >/dev/null; then
    echo "run.sh: $blender was not found; install Blender, or set BLENDER to its path" >&2
    exit 1
fi

# Blender ignores PYTHONPATH, and unless told otherwise exits with 0 after an exception.
export REDGEM_PYTHON_PATH="$(dirname "$(readlink -f "$script")"):$here"
exec "$blender" --background --factory-startup --python-exit-code 1 \
    --python-expr 'import os, sys; sys.path[:0] = os.environ["REDGEM_PYTHON_PATH"].split(":"); sys.dont_write_bytecode = True' \
    --python "$script" -- "$@"
