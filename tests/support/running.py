"""Saves files under a running game."""

import contextlib
import os
import queue
import signal
import subprocess
import threading

import pytest
from engine import REDGEM


class Running:
    """A game that runs with --watch, with its output and its messages as one stream of lines."""

    def __init__(self, folder, *options):
        self.folder, self.seen, self.lines = folder, [], queue.Queue()
        command = [REDGEM, "run", folder, "--watch", *(options or ["--no-render"])]
        env = os.environ | {"XDG_CONFIG_HOME": str(folder.parent), "XDG_DATA_HOME": str(folder.parent)}
        self.process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        threading.Thread(target=lambda: [self.lines.put(line.strip()) for line in self.process.stdout]).start()

    def expect(self, words):
        """Returns the next line that holds the words."""
        with contextlib.suppress(queue.Empty):
            for _ in range(900):
                self.seen.append(self.lines.get(timeout=20))
                if words in self.seen[-1]:
                    return self.seen[-1]
        pytest.fail(f"never said {words!r}:\n" + "\n".join(self.seen[-20:]))

    def save(self, name, content, then=None):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else bytes(content))
        return self.expect(then or f"reloaded {name}")

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        assert self.process.wait(timeout=60) == 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
