"""Makes the dungeon's effects and music: python3 dungeon_sounds.py games/dungeon"""

import random

from synth import (
    Loop,
    Samples,
    bass,
    bell,
    hiss,
    layered,
    marimba,
    pad,
    pluck,
    puff,
    run,
    shaped,
    struck,
    sweep,
    write_game_sounds,
)

# Each chord's root in the bass, then its three notes.
CHORDS = {"G": "G2 G3 B3 D4", "C": "C3 G3 C4 E4", "D": "D3 A3 D4 F#4", "Em": "E2 G3 B3 E4"}


def clang(pitch: float, seconds: float) -> Samples:
    return struck(pitch, seconds, [(1, 1, seconds / 4), (2.76, 0.6, seconds / 6), (5.4, 0.3, seconds / 9)])


def flute(pitch: float, held: float) -> Samples:
    return shaped(struck(pitch, held + 0.1, [(1, 1, 3), (2, 0.2, 2), (3, 0.08, 1)]), attack=0.05, release=0.12)


def effects() -> dict[str, tuple[Samples, float]]:
    """Each with its peak level."""
    chain = [(0.07 * link, clang(500 + 90 * (link % 3), 0.1) * 0.3) for link in range(13)]
    return {
        "swing": (shaped(hiss(0.2, 1600), 0.1, 0.1), 0.25),
        "hit": (layered((0, sweep(200, 60, 0.13)), (0, puff(0.1, 1800)), (0, clang(900, 0.15) * 0.2)), 0.6),
        "hurt": (layered((0, sweep(330, 130, 0.2, wobble=0.05)), (0, puff(0.1, 700))), 0.5),
        "fall": (layered((0, sweep(260, 60, 0.45, wobble=0.1)), (0.35, puff(0.2, 250))), 0.5),
        "growl": (layered((0, sweep(150, 240, 0.3, wobble=0.2)), (0, puff(0.3, 600) * 0.4)), 0.4),
        "slam": (layered((0, sweep(90, 30, 0.7)), (0, puff(0.8, 160)), (0, puff(0.2, 1200) * 0.5)), 0.85),
        "step": (layered((0, puff(0.07, 800)), (0, sweep(150, 100, 0.04) * 0.5)), 0.1),
        "take": (run(marimba, "D5 G5", 0.05), 0.3),
        "coins": (layered(*((0.05 * i, clang(pitch, 0.25)) for i, pitch in enumerate((2100, 2600, 2350)))), 0.25),
        "drop": (layered((0, sweep(170, 90, 0.08)), (0, puff(0.08, 600))), 0.3),
        "equip": (layered((0, puff(0.12, 3500)), (0.05, clang(1150, 0.35))), 0.3),
        "drink": (layered(*((0.11 * gulp, sweep(240 + 50 * gulp, 560, 0.09)) for gulp in range(3))), 0.35),
        "open": (layered((0, sweep(110, 190, 0.35, wobble=0.25) * 0.5), (0.3, run(bell, "G5 B5 D6", 0.07))), 0.4),
        "gate": (layered((0, shaped(hiss(1.1, 120), 0.1, 0.3)), *chain, (0.95, sweep(110, 45, 0.3))), 0.55),
        "refuse": (run(bass, "D3 A2", 0.12), 0.35),
        "talk": (run(pluck, "G4 D5", 0.06), 0.22),
        "level": (run(bell, "G4 B4 D5 G5 B5 D6", 0.07), 0.5),
        "quest": (layered((0, run(pluck, "D4 G4 B4", 0.12)), (0.36, bell(587.33, 0.5)), (0.36, bell(784, 0.5))), 0.5),
    }


def surroundings() -> dict[str, tuple[Samples, float]]:
    chance = random.Random(2)
    birds, drips, fire = Loop(9, 60), Loop(7, 60), Loop(3, 60)
    for song in (0.5, 3.2, 4.4, 7):
        pitch, pan = chance.uniform(2300, 3400), chance.uniform(-0.8, 0.8)
        for chirp in range(chance.randint(2, 5)):
            birds.add(sweep(pitch, pitch * chance.uniform(0.8, 1.4), 0.08), song + chirp * 0.12, 0.5, pan)
    for drip in (0.3, 2.1, 2.6, 5):
        drips.add(sweep(chance.uniform(700, 1100), 1900, 0.05), drip, chance.uniform(0.4, 1), chance.uniform(-1, 1))
    fire.add(hiss(3, 200, 1.5), 0, 0.4)
    for crack in range(24):
        fire.add(puff(0.02, 2800, seed=crack), chance.uniform(0, 3), chance.uniform(0.2, 1))
    return {"birds": (birds.samples, 0.12), "drips": (drips.in_a_hall(0.4, 0.9), 0.2), "fire": (fire.samples, 0.3)}


def village() -> Samples:
    piece = Loop(beats=36, tempo=104)  # Twelve bars of three.
    tune = "B4 - D5 - G5 - | E5 - - D5 C5 - | B4 - D5 - B4 G4 | A4 - - - . . | G4 - B4 - E5 - | E5 - G5 - E5 C5 |"
    answer = "D5 - C5 B4 A4 - | B4 - - - . . | C5 - E5 - G5 - | G5 - F#5 E5 B4 - | A4 - D5 - F#5 - | G5 - - - . ."
    piece.play(flute, tune + answer, 0, 0.22, pan=0.2)
    for bar, chord in enumerate(["G", "C", "G", "D", "Em", "C", "D", "G", "C", "Em", "D", "G"]):
        root, low, mid, high = CHORDS[chord].split()
        piece.play(bass, f"{root} - - - - -", bar * 3, 0.3)
        piece.play(pluck, f"{low} {mid} {high} {mid} {high} {mid}", bar * 3, 0.16, pan=-0.35)
    return piece.in_a_hall(decay=0.3, wet=0.25)


def cave() -> Samples:
    piece = Loop(beats=24, tempo=62)
    piece.play(
        bell, "D5 - - - . . F5 - | E5 - - - A4 - - - | . . Bb4 - D5 - - - | . . G4 - Bb4 - A4 - | F4 - - -", 0, 0.14
    )
    for bar, chord in enumerate(["D3+A3+F4", "C#3+A3+E4", "Bb2+F3+D4", "G2+G3+D4", "D3+A3+F4", "A2+A3+C#4"]):
        piece.play(pad, f"{chord} - - - - - - -", bar * 4, 0.12, pan=0.3 if bar % 2 else -0.3)
        for beat, level in ((0, 0.5), (0.4, 0.3)):
            piece.add(sweep(75, 42, 0.4), bar * 4 + beat, level)
    return piece.in_a_hall(decay=0.7, wet=0.6)


def battle() -> Samples:
    piece = Loop(beats=16, tempo=138)
    for bar, (root, third) in enumerate((("D", "F"), ("D", "F"), ("Bb", "D"), ("A", "C#"))):
        piece.play(bass, f"{root}2 {root}2 {root}3 {root}2 {root}2 {root}3 {root}2 {root}3", bar * 4, 0.45)
        piece.play(pad, f"{root}3+{third}4 - - - - - - -", bar * 4, 0.14)
    piece.play(
        pluck, "D5 . D5 F5 E5 . A4 . | D5 . D5 F5 G5 F5 E5 . | F5 . D5 . Bb4 . D5 F5 | E5 . C#5 . A4 - - .", 0, 0.3
    )
    for beat in range(16):
        piece.add(puff(0.14, 1300, seed=beat) if beat % 2 else sweep(120, 42, 0.2), beat, 0.3 if beat % 2 else 0.6)
    return piece.in_a_hall(decay=0.3, wet=0.3)


if __name__ == "__main__":
    music = {"village": (village(), 0.35), "cave": (cave(), 0.35), "battle": (battle(), 0.4)}
    write_game_sounds(effects(), music | surroundings())
