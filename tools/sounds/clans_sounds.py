"""Makes the clans' effects and music: python3 clans_sounds.py games/clans"""

from synth import Loop, Samples, bass, layered, pad, pluck, puff, run, shaped, struck, sweep, write_game_sounds


def horn(pitch: float, held: float) -> Samples:
    return shaped(struck(pitch, held + 0.25, [(n, 1 / n, 2.5 / n**0.5) for n in range(1, 9)]), 0.05, 0.2)


def drum(pitch: float) -> Samples:
    return layered((0, sweep(pitch * 1.8, pitch, 0.25)), (0, puff(0.06, 500) * 0.4))


STEEL = [(1, 1, 0.07), (1.51, 0.7, 0.09), (2.32, 0.5, 0.05), (3.7, 0.3, 0.03)]
EFFECTS = {
    "clang": (layered((0, struck(1150, 0.3, STEEL)), (0, puff(0.05, 2500))), 0.3),
    "twang": (layered((0, pluck(190, 0.05)), (0.02, puff(0.16, 3500) * 0.4)), 0.22),
    "thud": (layered((0, sweep(240, 90, 0.1)), (0, puff(0.06, 900) * 0.6)), 0.35),
    "smash": (layered((0, sweep(110, 30, 0.45)), (0, puff(0.5, 380))), 0.7),
    "fall": (sweep(420, 150, 0.3, wobble=0.05), 0.22),
    "join": (run(pluck, "D4 A4 D5", 0.05), 0.4),
    "roar": (
        layered((0, sweep(95, 55, 1.1, wobble=0.18)), (0, sweep(143, 80, 1.0, wobble=0.2)), (0, puff(1.2, 300))),
        0.7,
    ),
    "charge": (layered((0, horn(146.8, 0.15)), (0.28, horn(220, 0.8))), 0.45),
    "crash": (layered((0, puff(0.3, 1500)), (0.1, run(horn, "D3 C#3 A2", 0.32)), (0.9, drum(45))), 0.6),
    "victory": (
        layered((0, run(horn, "D4 D4 A4 F#4 A4", 0.17)), (0.9, horn(587.3, 1.1)), (0.9, horn(293.7, 1.1))),
        0.55,
    ),
}


def war_dance() -> Samples:
    piece = Loop(beats=32, tempo=126)
    call = "D4 - F4 G4 A4 - A4 G4 | A4 - C5 - A4 G4 F4 - | G4 - G4 F4 E4 - C4 - | D4 - - - . . A3 C4 |"
    answer = "D4 - F4 G4 A4 - D5 C5 | D5 - F5 - E5 D5 C5 - | A4 - G4 F4 G4 - E4 - | D4 - - - - - . ."
    piece.play(pluck, call + answer, 0, 0.4, pan=0.15)
    chords = ["D2 D3+A3", "F2 F3+C4", "C2 C3+G3", "D2 D3+A3", "D2 D3+A3", "Bb2 F3+Bb3", "C2 C3+G3", "D2 D3+A3"]
    for bar, (root, notes) in enumerate(chord.split() for chord in chords):
        piece.play(bass, f"{root} - . {root} " * 2, bar * 4, 0.35)
        piece.play(pad, notes + " -" * 7, bar * 4, 0.13, pan=-0.3)
        for beat, pitch in ((0, 55), (1.5, 80), (2, 55), (3, 95), (3.5, 80)):
            piece.add(drum(pitch), bar * 4 + beat, 0.4, pan=-0.1)
    return piece.in_a_hall(decay=0.3, wet=0.2)


if __name__ == "__main__":
    write_game_sounds(EFFECTS, {"theme": (war_dance(), 0.28)})
