"""Makes the forest's effects and music: python3 forest_sounds.py games/forest"""

import random

from synth import Loop, Samples, bell, hiss, layered, pad, pluck, puff, run, sweep, write_game_sounds


def fire() -> Samples:
    chance, bed = random.Random(1), Loop(beats=6, tempo=60)
    bed.add(hiss(6, 220, 1.5), 0, 0.35)
    for seed in range(70):
        bed.add(puff(0.02, chance.uniform(1500, 5000), seed), chance.uniform(0, 6), chance.random() ** 3)
    return bed.samples[:, 0]


def woods() -> Samples:
    """Wind, birds, and a slow tune."""
    chance, piece = random.Random(2), Loop(beats=32, tempo=64)
    piece.add(hiss(30, 420, 1.4), 0, 0.05)
    for _ in range(16):
        beat, pitch, pan = chance.uniform(0, 32), chance.uniform(2200, 3800), chance.uniform(-0.9, 0.9)
        call = sweep(pitch, pitch * chance.choice([0.7, 1.3]), chance.uniform(0.07, 0.16), wobble=0.04)
        for note in range(chance.randint(2, 5)):
            piece.add(call, beat + note * 0.19, 0.045, pan)
    tune = "E4 - G4 A4 B4 - - - | . . D5 B4 A4 - G4 - | A4 - - B4 G4 - E4 - | D4 - - - . . . . |"
    piece.play(pluck, tune + "E4 - G4 A4 B4 - E5 - | D5 - B4 - G4 - A4 B4 | A4 - G4 - F#4 - D4 - | E4 - - -", 0, 0.2)
    for bar, chord in enumerate(["E3+B3", "G3+D4", "C3+G3", "D3+A3", "E3+B3", "G3+D4", "D3+A3", "E3+B3"]):
        piece.play(pad, chord + " -" * 7, bar * 4, 0.1, pan=-0.2)
    return piece.in_a_hall(decay=0.5, wet=0.35)


EFFECTS = {
    "swish": (puff(0.16, 1400), 0.25),
    "thump": (layered((0, sweep(190, 60, 0.13)), (0, puff(0.07, 700) * 0.7)), 0.6),
    "grunt": (layered(*((start, sweep(125, 80, 0.16, wobble=0.3) + puff(0.16, 380)) for start in (0, 0.19))), 0.45),
    "squeal": (layered((0, sweep(700, 1150, 0.14, wobble=0.08)), (0.1, sweep(1150, 380, 0.45, wobble=0.1))), 0.35),
    "level": (run(bell, "E5 G5 B5 E6", 0.11), 0.45),
    "chat": (run(pluck, "B5 E6", 0.05), 0.15),
    "fire": (fire(), 0.35),
}

if __name__ == "__main__":
    write_game_sounds(EFFECTS, {"woods": (woods(), 0.26)})
