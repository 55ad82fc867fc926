"""Runs the built program as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
REDGEM = Path(os.environ.get("REDGEM", ROOT / "build" / "redgem"))
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def redgem(*arguments, status=0, env=None, cwd=None, timeout=120):
    """Returns the finished process, which must have exited with `status` unless that is None."""
    done = subprocess.run(
        [REDGEM, *map(str, arguments)],
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | (env or {}),
        cwd=cwd,
        timeout=timeout,
    )
    assert status in (None, done.returncode), f"exit status {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done
