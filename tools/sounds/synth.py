"""A small synthesiser. Seconds and hertz; a sound is an array of samples from -1 to 1."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

RATE = 32000
Samples: TypeAlias = Any
Instrument: TypeAlias = Callable[[float, float], Samples]  # From a pitch and how long the note is held.


def hertz(note: str) -> float:
    """From a name such as "A4", "F#3" or "Bb5"."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b") + 12 * int(note[-1])
    return float(440 * 2 ** ((semitone - 57) / 12))


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def shaped(sound: Samples, attack: float = 0.003, release: float = 0.03) -> Samples:
    """Rises from silence and returns to it."""
    elapsed = np.arange(len(sound)) / RATE
    return sound * np.minimum(elapsed / attack, 1) * np.minimum(elapsed[::-1] / release, 1)


def struck(pitch: float, seconds: float, partials: Sequence[tuple[float, float, float]]) -> Samples:
    """Each partial is a multiple of the pitch, a level and the seconds in which it falls to a third."""
    t = times(seconds)
    waves = [
        level * np.sin(2 * np.pi * pitch * multiple * t) * np.exp(-t / decay)
        for multiple, level, decay in partials
        if pitch * multiple < RATE / 2
    ]
    return shaped(sum(waves))


@cache
def marimba(pitch: float, held: float) -> Samples:
    return struck(pitch, held + 0.5, [(1, 1, 0.22), (2, 0.12, 0.15), (4, 0.3, 0.05), (9.8, 0.06, 0.015)])


@cache
def bell(pitch: float, held: float) -> Samples:
    return struck(pitch, held + 1.2, [(1, 1, 0.4), (2, 0.3, 0.25), (3, 0.1, 0.12), (5.04, 0.06, 0.06)])


@cache
def pluck(pitch: float, held: float) -> Samples:
    return struck(pitch, held + 0.15, [(n, 1 / n**1.5, 0.3 / n**0.7) for n in range(1, 9)])


@cache
def bass(pitch: float, held: float) -> Samples:
    return struck(pitch, held, [(1, 1, 0.6), (2, 0.5, 0.3), (3, 0.2, 0.15)])


@cache
def pad(pitch: float, held: float) -> Samples:
    voices = [
        struck(pitch * detune, held + 0.6, [(1, 0.5, 9), (2, 0.15, 9), (3, 0.05, 9)]) for detune in (0.998, 1.002)
    ]
    return shaped(sum(voices), attack=0.5, release=0.8)


def sweep(start: float, end: float, seconds: float, wobble: float = 0) -> Samples:
    """A rounded tone that glides and dies away. `wobble` is the depth of its vibrato, as a share of the pitch."""
    t = times(seconds)
    pitch = start * (end / start) ** (t / seconds) * (1 + wobble * np.sin(2 * np.pi * 18 * t))
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return shaped((np.sin(phase) + 0.2 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)) * (1 - t / seconds))


def hiss(seconds: float, middle: float, octaves: float = 1, seed: int = 0) -> Samples:
    """Steady noise in a band. Its end joins its start."""
    count = len(times(seconds))
    band = np.exp(-((np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / middle) / octaves) ** 2))
    return peaking(np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).normal(size=count)) * band, count), 1)


def puff(seconds: float, middle: float, seed: int = 0) -> Samples:
    return shaped(hiss(seconds, middle, seed=seed) * np.exp(-4 * times(seconds) / seconds), release=seconds / 4)


def peaking(sound: Samples, peak: float) -> Samples:
    return sound * (peak / np.abs(sound).max())


def layered(*parts: tuple[float, Samples]) -> Samples:
    """Adds sounds, each from its own start time."""
    placed = [np.pad(sound, (round(start * RATE), 0)) for start, sound in parts]
    return sum(np.pad(sound, (0, max(map(len, placed)) - len(sound))) for sound in placed)


def run(instrument: Instrument, notes: str, gap: float) -> Samples:
    return layered(*((index * gap, instrument(hertz(note), gap)) for index, note in enumerate(notes.split())))


class Loop:
    """A stereo piece in which whatever rings past the end is heard at the start."""

    def __init__(self, beats: int, tempo: float) -> None:
        self.beat = 60 / tempo
        self.samples = np.zeros((round(beats * self.beat * RATE), 2))

    def add(self, sound: Samples, beat: float, level: float, pan: float = 0) -> None:
        frames = (round(beat * self.beat * RATE) + np.arange(len(sound))) % len(self.samples)
        self.samples[frames] += np.outer(sound * level, np.sqrt([1 - pan, 1 + pan]))

    def play(self, instrument: Instrument, score: str, start: float, level: float, pan: float = 0) -> None:
        """Each word lasts half a beat: notes joined by "+", "-" to hold them, or "." to rest. "|" is ignored."""
        words = score.replace("|", " ").split()
        for index, word in enumerate(words):
            length = next(count for count, later in enumerate([*words[index + 1 :], "."], 1) if later != "-")
            for note in word.split("+") if word not in ("-", ".") else ():
                self.add(instrument(hertz(note), length * self.beat / 2), start + index / 2, level, pan)

    def in_a_hall(self, decay: float, wet: float) -> Samples:
        count = len(self.samples)
        sides = []
        for side in (0, 1):
            echoes = shaped(hiss(6 * decay, 900, 2.5, seed=side) * np.exp(-times(6 * decay) / decay), attack=0.03)
            padded = 1 << (count + len(echoes)).bit_length()  # A power of two transforms many times faster.
            response = 1 + wet * np.fft.rfft(echoes / np.linalg.norm(echoes), padded)
            heard = np.fft.irfft(np.fft.rfft(self.samples[:, side], padded) * response)
            sides.append(np.bincount(np.arange(padded) % count, heard))
        return np.stack(sides, axis=1)


def write_ogg(path: Path, sound: Samples, quality: int = 2) -> None:
    if not shutil.which("oggenc"):
        sys.exit("error: oggenc was not found; install it (Debian: vorbis-tools)")
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed serial number makes the same samples give the same file.
    options = f"--quiet --raw --raw-rate {RATE} --raw-chan {sound.ndim} --quality {quality} --serial 1".split()
    samples = np.round(np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()
    subprocess.run(["oggenc", *options, "--output", str(path), "-"], input=samples, check=True)


def write_game_sounds(effects: dict[str, tuple[Samples, float]], music: dict[str, tuple[Samples, float]]) -> None:
    """Writes each sound, at its peak, into the game that the command line names."""
    if len(sys.argv) != 2:
        print(f"usage: {Path(sys.argv[0]).name} GAME_FOLDER", file=sys.stderr)
        sys.exit(2)
    for sounds, quality in ((effects, 4), (music, 1)):
        for name, (sound, peak) in sounds.items():
            write_ogg(Path(sys.argv[1], "sounds", f"{name}.ogg"), peaking(sound, peak), quality)
