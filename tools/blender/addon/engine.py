"""Exports the level and runs the program on it, and keeps what they find."""

import io
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from pathlib import Path

import bpy

from . import export_scene, project

SECONDS_A_LOOK = 0.1


@dataclass(frozen=True)
class Finding:
    severity: str
    message: str
    name: str = ""  # Of an object or a material of this level.
    place: str = ""  # Or else the file, and whatever in it.


@dataclass
class State:
    exported: list[Finding] = field(default_factory=list)
    checked: list[Finding] | None = None  # None until a check has ended.
    checker: subprocess.Popen[bytes] | None = None
    game: subprocess.Popen[bytes] | None = None

    def findings(self) -> list[Finding]:
        return self.exported + (self.checked or [])

    def is_playing(self) -> bool:
        return self.game is not None and self.game.poll() is None


state = State()


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()


def when_done(process: subprocess.Popen[bytes], then: Callable[[], None]) -> None:
    def look() -> float | None:
        if process.poll() is None:
            return SECONDS_A_LOOK
        then()
        redraw()
        return None

    bpy.app.timers.register(look, persistent=True)


def export(level: Path) -> None:
    active = bpy.context.view_layer.objects.active
    mode = active.mode if active else "OBJECT"
    said = io.StringIO()
    try:
        if mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        with redirect_stderr(said):
            export_scene.export(level)
    finally:
        if mode != "OBJECT":
            bpy.ops.object.mode_set(mode=mode)
        sys.stderr.write(said.getvalue())
    warnings = re.findall(r'^warning: "(.*?)": (.*)$', said.getvalue(), re.MULTILINE)
    state.exported = [Finding("warning", message, name) for name, message in warnings]


def read_findings(text: bytes, level: Path) -> list[Finding]:
    try:
        entries = json.loads(text)["findings"]
    except (ValueError, KeyError, TypeError):
        return [Finding("error", "The check gave no answer; run `redgem check` in a terminal to see why")]
    findings = []
    for entry in entries:
        file, name = Path(entry["file"] or ""), entry["object"] or ""
        place = f"{file.name}:{entry['line']}" if entry["line"] else file.name
        if name and file.resolve() == level.resolve():
            findings.append(Finding(entry["severity"], entry["message"], name))
        else:
            findings.append(Finding(entry["severity"], entry["message"], place=f"{place} {name}".strip()))
    return findings


def check(program: str, level: Path) -> None:
    """With a window, this returns at once and the findings arrive later."""
    stop_checking()
    answer = tempfile.TemporaryFile()  # noqa: SIM115 (it outlasts this call; a pipe could fill up and stall the check)
    checker = state.checker = subprocess.Popen([program, "check", str(project.game_of(level)), "--json"], stdout=answer)

    def finish() -> None:
        with answer:
            answer.seek(0)
            if state.checker is checker:
                state.checker, state.checked = None, read_findings(answer.read(), level)

    if bpy.app.background:
        checker.wait()
        finish()
    else:
        when_done(checker, finish)


def stop_checking() -> None:
    if state.checker:
        state.checker.terminate()
    state.checker = None


def play(program: str, level: Path) -> None:
    """A game that is already running takes in the export by itself."""
    if state.is_playing():
        return
    start = ["--scene", level.stem] if level.parent.name.lower() == "scenes" else []
    in_game = level.parent.name.lower() in project.LEVEL_FOLDERS or level.stem == "scene"
    game = state.game = subprocess.Popen([program, "run", str(project.game_of(level) if in_game else level), *start])

    def finish() -> None:
        if game.returncode:
            state.exported.append(Finding("error", "The game ended with an error; Blender's terminal has the message"))

    when_done(game, finish)
