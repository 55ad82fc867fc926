"""A root folder with nothing but the C and C++ libraries, zlib and, if asked, Mesa: a player's machine."""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

LIB = Path("/usr/lib/x86_64-linux-gnu")
BASE = ["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "libstdc++.so.6", "libz.so.1"]
DRIVER = ["libGL.so.1", "libEGL.so.1", "libEGL_mesa.so.0", "dri/swrast_dri.so"]
VENDOR = Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")
ENV = {"PATH": os.defpath + ":/usr/bin:/usr/sbin", "HOME": "/work"}
# Gives the root a /proc and a /dev, makes /read only what it says, and runs the rest of the words in /work.
ENTER = """set -e; root=$1; shift
mount --rbind /proc "$root/proc"; mount --rbind /dev "$root/dev"; mount --bind -o ro "$root/read only" "$root/read only"
exec unshare --root "$root" --wd /work "$@"
"""


def with_what_they_load(paths):
    listing = subprocess.run(["ldd", *paths], capture_output=True, text=True, check=True).stdout
    return {*paths, *map(Path, re.findall(r"(/\S+) \(0x", listing))}


class BareRoot:
    def __init__(self, folder, graphics):
        wanted = [LIB / name for name in BASE + DRIVER * graphics]
        self.folder, self.unshare = folder, ["unshare", "--mount", "--net", *["--map-root-user"] * (os.geteuid() != 0)]
        if not all(path.exists() for path in wanted):
            pytest.skip("the system's libraries are not where Debian has them")
        if subprocess.run([*self.unshare, "true"], capture_output=True, check=False).returncode:
            pytest.skip("this user may not make a mount namespace")
        for name in ("proc", "dev", "work", "tmp", "read only"):
            (folder / name).mkdir(parents=True)
        for path in with_what_they_load(wanted) | ({VENDOR} if graphics else set()):
            copy = folder / path.relative_to("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(OSError):
                os.link(path.resolve(), copy)
            if not copy.exists():
                shutil.copy(path, copy)

    def start(self, *words):
        """As `run`, but it shares the machine's loopback, and the caller ends it."""
        unshare = [word for word in self.unshare if word != "--net"]
        command = [*unshare, "sh", "-c", ENTER, "sh", self.folder, *map(str, words)]
        return subprocess.Popen(command, env=ENV, stdout=subprocess.PIPE, text=True)

    def run(self, *words):
        """Returns the finished process, which must have succeeded. It has no network, and a home in /work."""
        command = [*self.unshare, "sh", "-c", ENTER, "sh", self.folder, *map(str, words)]
        done = subprocess.run(command, env=ENV, capture_output=True, text=True, timeout=120, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done
