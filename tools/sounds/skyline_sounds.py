"""Makes the flying game's effects and music: python3 skyline_sounds.py games/skyline"""

from synth import Loop, Samples, bass, bell, layered, pad, pluck, puff, run, sweep, write_game_sounds

EFFECTS = {
    "shot": (layered((0, sweep(1100, 380, 0.07)), (0, puff(0.05, 3000) * 0.6)), 0.16),
    "flak": (layered((0, sweep(420, 170, 0.16)), (0, puff(0.1, 900) * 0.5)), 0.3),
    "hit": (puff(0.06, 2400), 0.22),
    "boom": (layered((0, sweep(120, 32, 0.5)), (0, puff(0.7, 420)), (0.02, puff(0.25, 1800, seed=2) * 0.5)), 0.75),
    "victory": (run(bell, "D5 F#5 A5 D6 A5 D6", 0.11), 0.55),
}


def march() -> Samples:
    piece = Loop(beats=32, tempo=150)
    rise = "D5 - . A4 D5 - F#5 - | G5 - - F#5 E5 - D5 - | B4 - . D5 F#5 - B5 - | A5 - - - E5 - . . |"
    fall = "D5 - . F#5 A5 - D6 - | B5 - - A5 G5 - B5 - | A5 - F#5 - E5 - C#5 - | D5 - - - - - . ."
    piece.play(pluck, rise + fall, 0, 0.4, pan=0.15)
    chords = ["D2 F#4+A4", "G2 G4+B4", "B2 F#4+B4", "A2 E4+A4", "D2 F#4+A4", "G2 G4+B4", "A2 E4+A4", "D2 F#4+A4"]
    for bar, (root, notes) in enumerate(chord.split() for chord in chords):
        piece.play(bass, f"{root} . {root} {root} " * 2, bar * 4, 0.45)
        piece.play(pad, notes + " -" * 7, bar * 4, 0.12, pan=-0.3)
        for beat in (1, 2.5, 2.75, 3):
            piece.add(puff(0.09, 2600, seed=bar), bar * 4 + beat, 0.16, pan=0.3)
    return piece.in_a_hall(decay=0.2, wet=0.15)


if __name__ == "__main__":
    write_game_sounds(EFFECTS, {"theme": (march(), 0.3)})
