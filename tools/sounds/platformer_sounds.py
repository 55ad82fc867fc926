"""Makes the platformer's effects and music: python3 platformer_sounds.py games/platformer"""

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
    sweep,
    write_game_sounds,
)

# Each chord's root and fifth in the bass, then its three notes.
CHORDS = {
    "C": "C3 G2 E4 G4 C5",
    "Dm": "D3 A2 D4 F4 A4",
    "Em": "E2 B2 E4 G4 B4",
    "F": "F2 C3 F4 A4 C5",
    "G": "G2 D3 D4 G4 B4",
    "Am": "A2 E2 E4 A4 C5",
}


def effects() -> dict[str, tuple[Samples, float]]:
    """Each with its peak level. Those with a tune keep to the notes of the music."""
    stones = [(0.09 * index, puff(0.2, 500 + 170 * (index * 3 % 5), seed=index)) for index in range(8)]
    fanfare = [(0.6, bell(pitch, 0.6) * 0.5) for pitch in (523.25, 659.26, 783.99, 1046.5)]
    return {
        "jump": (sweep(280, 620, 0.16), 0.3),
        "flip": (layered((0, sweep(420, 1000, 0.2)), (0, puff(0.25, 2500) * 0.5)), 0.3),
        "land": (layered((0, sweep(140, 60, 0.1)), (0, puff(0.12, 700) * 0.7)), 0.4),
        "step": (layered((0, puff(0.07, 1100)), (0, sweep(190, 120, 0.04) * 0.5)), 0.14),
        "coin": (run(marimba, "G5 C6", 0.06), 0.35),
        "gem": (run(bell, "C5 G5 C6 E6 G6 C7", 0.06), 0.5),
        "checkpoint": (run(marimba, "C5 E5 G5 C6", 0.09), 0.45),
        "spring": (sweep(130, 520, 0.5, wobble=0.14), 0.45),
        "pop": (
            layered((0, sweep(220, 900, 0.07)), (0.06, sweep(500, 1300, 0.09) * 0.5), (0, puff(0.1, 1500) * 0.4)),
            0.5,
        ),
        "hurt": (layered((0, sweep(620, 150, 0.45, wobble=0.07)), (0, puff(0.12, 900))), 0.45),
        "respawn": (layered((0, run(pluck, "G4 C5 D5 G5", 0.05)), (0, shaped(hiss(0.4, 5000), 0.15, 0.25) * 0.2)), 0.3),
        "crumble": (layered((0, shaped(hiss(1, 130), 0.05, 0.4)), *stones), 0.5),
        "bridge": (
            layered(
                (0, sweep(200, 90, 0.12)), (0.1, shaped(hiss(2, 110), 0.3, 1)), (0.1, run(bell, "G4 C5 E5", 0.12) * 0.4)
            ),
            0.5,
        ),
        "spikes": (layered((0, puff(0.16, 4500)), (0, sweep(1500, 2300, 0.14) * 0.3)), 0.35),
        "victory": (layered((0, run(marimba, "G4 C5 E5 G5 E5 G5", 0.1)), *fanfare), 0.6),
    }


def meadows() -> Samples:
    piece = Loop(beats=64, tempo=124)
    opening = "E5 - G5 . C6 - G5 E5 | D5 - G5 . B5 - G5 . | C5 - E5 . A5 - G5 E5 | F5 - A5 G5 F5 - . . |"
    answer = "E5 - G5 . C6 - D6 E6 | D6 - B5 . G5 - A5 B5 | A5 - F5 A5 G5 - D5 . | E5 - C5 - - . . . |"
    middle = "A5 . A5 G5 A5 - C6 . | B5 . B5 A5 G5 - D5 . | G5 . G5 E5 G5 - B5 . | C6 - B5 A5 E5 - . . |"
    way_back = "F5 - A5 . D6 - C6 A5 | G5 - E5 . C6 - G5 . | A5 - G5 F5 E5 - F5 . | D5 - - . G4 A4 B4 D5"
    piece.play(marimba, opening + answer + middle + way_back, 0, 0.5, pan=0.15)
    for bar, chord in enumerate(["C", "G", "Am", "F", "C", "G", "F", "C", "F", "G", "Em", "Am", "Dm", "C", "F", "G"]):
        root, fifth, *notes = CHORDS[chord].split()
        strum = "+".join(notes)
        piece.play(bass, f"{root} - . {root} {fifth} - {root} .", bar * 4, 0.42)
        piece.play(pluck, f". {strum} . {strum} . {strum} . {strum}", bar * 4, 0.075, pan=-0.45)
    for beat in range(64):
        piece.add(puff(0.1, 1900, seed=beat) if beat % 2 else sweep(120, 45, 0.12), beat, 0.16 if beat % 2 else 0.3)
        piece.add(puff(0.06, 7500, seed=beat), beat + 0.5, 0.09, pan=0.5)
    return piece.in_a_hall(decay=0.18, wet=0.15)


def lanterns() -> Samples:
    piece = Loop(beats=48, tempo=92)
    opening = "E5 - - A5 B5 - C6 - | A5 - - - F5 - . . | G5 - - C6 D6 - E6 - | D6 - - - B5 - . . |"
    answer = "C6 - - B5 A5 - E5 - | F5 - - A5 C6 - A5 - | D6 - - C6 A5 - F5 - | G5 - - - E5 - . . |"
    way_back = "A5 - C6 - F6 - E6 - | E6 - - C6 G5 - . . | F5 - A5 - D6 - C6 - | B5 - - - G5 - . ."
    piece.play(bell, opening + answer + way_back, 0, 0.3, pan=0.2)
    for bar, chord in enumerate(["Am", "F", "C", "G", "Am", "F", "Dm", "Em", "F", "C", "Dm", "Em"]):
        root, fifth, low, mid, high = CHORDS[chord].split()
        piece.play(bass, f"{root} - - - - - {fifth} -", bar * 4, 0.35)
        piece.play(pad, f"{low}+{mid}+{high} - - - - - - -", bar * 4, 0.05)
        piece.play(pluck, f"{low} {mid} {high} {mid} {low} {high} {mid} {high}", bar * 4, 0.11, pan=-0.4)
    return piece.in_a_hall(decay=0.4, wet=0.25)


if __name__ == "__main__":
    write_game_sounds(effects(), {"meadows": (meadows(), 0.4), "lanterns": (lanterns(), 0.4)})
