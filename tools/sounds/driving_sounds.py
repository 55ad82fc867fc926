"""Makes the driving game's effects and music: python3 driving_sounds.py games/driving"""

import numpy as np
from synth import (
    Loop,
    Samples,
    bass,
    bell,
    hiss,
    layered,
    marimba,
    pluck,
    puff,
    run,
    shaped,
    sweep,
    times,
    write_game_sounds,
)

# Each chord's root, then its notes.
CHORDS = {"Am": "A2 E4+A4+C5", "F": "F2 F4+A4+C5", "C": "C3 E4+G4+C5", "G": "G2 D4+G4+B4"}


def engine() -> Samples:
    """Four cylinders at 3,000 rpm. It holds whole cycles of every partial, so its end joins its start."""
    t, cycle = times(2), 25  # Hertz: each cylinder fires once in two turns.
    phases = np.random.default_rng(1).uniform(0, 2 * np.pi, 64)
    levels = {order: (1 if order % 4 == 0 else 0.4 if order % 2 == 0 else 0.18) / order**0.9 for order in range(2, 64)}
    tone = sum(level * np.sin(2 * np.pi * cycle * order * t + phases[order]) for order, level in levels.items())
    rasp = hiss(2, 700, 1.3) * (1 + np.sin(2 * np.pi * cycle * 4 * t))
    return np.tanh(2 * tone) + 0.16 * rasp


def effects() -> dict[str, tuple[Samples, float]]:
    """Each with its peak level."""
    debris = [(0.05 * index, puff(0.12, 2200 + 700 * (index % 3), seed=index) * 0.5 / index) for index in range(1, 6)]
    return {
        "engine": (engine(), 0.5),
        "skid": (hiss(2, 1050, 0.05) + 0.5 * hiss(2, 2150, 0.05, seed=1) + 0.3 * hiss(2, 600, 1.5, seed=2), 0.45),
        "crash": (layered((0, sweep(130, 40, 0.25)), (0, puff(0.35, 800)), *debris), 0.8),
        "count": (shaped(np.sin(2 * np.pi * 440 * times(0.2))), 0.35),
        "go": (shaped(np.sin(2 * np.pi * 880 * times(0.6)), release=0.3), 0.35),
        "checkpoint": (run(marimba, "E5 A5 E6", 0.05), 0.45),
        "lap": (run(bell, "A4 C5 E5 A5 C6 E6", 0.08), 0.55),
    }


def theme() -> Samples:
    piece = Loop(beats=32, tempo=138)
    call = "E5 - . E5 . D5 E5 G5 | A5 - - . F5 - E5 . | G5 - . G5 . E5 G5 C6 | B5 - - . G5 - . . |"
    answer = "C6 - . C6 . B5 A5 E5 | F5 - A5 . C6 - A5 . | G5 - E5 . C5 - E5 . | D5 - - . B4 C5 D5 ."
    piece.play(marimba, call + answer, 0, 0.4, pan=0.2)
    for bar, chord in enumerate(["Am", "F", "C", "G"] * 2):
        root, notes = CHORDS[chord].split()
        piece.play(bass, " ".join([root] * 8), bar * 4, 0.4)
        piece.play(pluck, f"{notes} . . {notes} . . {notes} .", bar * 4, 0.09, pan=-0.4)
    for beat in range(32):
        piece.add(sweep(130, 45, 0.12), beat, 0.35)
        piece.add(puff(0.12, 1900, seed=beat), beat, 0.22 * (beat % 2))
        piece.add(puff(0.06, 7500, seed=beat), beat + 0.5, 0.12, pan=0.5)
    return piece.in_a_hall(decay=0.15, wet=0.12)


if __name__ == "__main__":
    write_game_sounds(effects(), {"theme": (theme(), 0.35)})
