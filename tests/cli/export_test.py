"""redgem export, and the program that it writes."""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import tarfile

import pytest
from bare_root import BareRoot
from engine import REDGEM, ROOT, SHARED, needs_shared, redgem
from levels import Level, write_game

PLATFORMER = ROOT / "games" / "platformer"
GREETER = 'class MainScene < SceneScript\n  def setup = puts("hello")\nend\n'
SMALL = ("--headless", "--frames", "2", "--size", "160x90")


def small_game(folder, files=None):
    level = Level()
    level.block("Crate")
    return write_game(folder, level, {"scripts/main_scene.rb": GREETER} | (files or {}))


def play(program, *options, status=0, **how):
    words = [program, *map(str, options or ("--no-render", "--frames", 1))]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120, check=False, **how)
    assert done.returncode == status, done.stderr
    return done


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_platformer_is_small_and_looks_the_same_with_only_a_graphics_driver(tmp_path):
    root = BareRoot(tmp_path / "root", graphics=True)
    folder = root.folder / "read only" / "my games é"
    assert redgem("export", PLATFORMER, folder).stderr == ""
    files = contents(folder)
    assert sum(map(len, files.values())) < 15e6
    assert files["game-files/platformer/scene.light"] == (PLATFORMER / "scene.light").read_bytes()
    assert not [name for name in files if re.search(r"blend|tests/|embree|imgui|draco", name, re.I)]
    assert not re.search(rb"embree|ImGui|redgem autosave", files["platformer"])
    for name in [*(name for name in files if name.startswith("libraries/") and "iconv" not in name), "libmruby.a"]:
        assert len(files[f"licenses/{re.search(r'lib([^/.]+)[.]', name)[1]}.txt"]) > 500

    done = root.run("/read only/my games é/platformer", *SMALL, "--screenshot", "shot.png")
    assert "warning" not in done.stderr
    cache = {"XDG_CACHE_HOME": str(root.folder / "work" / ".cache")}
    redgem("run", PLATFORMER, *SMALL, "--screenshot", tmp_path / "shot.png", env=cache)
    assert (root.folder / "work" / "shot.png").read_bytes() == (tmp_path / "shot.png").read_bytes()


def test_the_program_takes_the_options_of_run_under_any_name_and_keeps_the_games_saves(tmp_path):
    script = "class MainScene < SceneScript\n  def setup = Save.update(level: 3)\nend\n"
    redgem("export", small_game(tmp_path / "game", {"scripts/main_scene.rb": script}), "out", cwd=tmp_path)
    (tmp_path / "out" / "game").rename(tmp_path / "out" / "Start")
    (tmp_path / "link").symlink_to(tmp_path / "out" / "Start")
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path / "data")}
    play(tmp_path / "link", "--no-render", "--frames=1", "--dump", "dump.json", cwd=tmp_path, env=env)
    assert "Crate" in [item["name"] for item in json.loads((tmp_path / "dump.json").read_text())["objects"]]
    assert list((tmp_path / "data" / "redgem" / "saves" / "game").iterdir())
    usage = play(tmp_path / "link", "--help").stdout
    assert usage.startswith("usage: ./link [OPTION...]")
    assert usage.split("options:")[1] == redgem("run", "--help").stdout.split("options:")[1]
    assert "run: ./link --help" in play(tmp_path / "link", "--frames", "x", status=2).stderr
    shutil.rmtree(tmp_path / "out" / "game-files")
    assert "does not exist" in play(tmp_path / "link", status=1).stderr


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="xvfb-run is absent")
def test_a_player_in_a_window_watches_no_files(tmp_path):
    script = 'class MainScene < SceneScript\n  def setup = puts("up")\nend\n'
    files = {"scripts/main_scene.rb": script, "game.json": '{"window": {"width": 64, "height": 64}}'}
    redgem("export", small_game(tmp_path / "game", files), tmp_path / "out")
    # Starts each, waits until it plays, and counts what it watches.
    session = """count() { rm -f said; mkfifo said; "$@" >said &
        read -r _ <said; ls -l /proc/$!/fd | grep -c inotify; kill $!; wait $! || exit; }
        count "$0" run game --no-watch; count "$0" run game; count out/game; count out/game --watch"""
    env = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    done = play("xvfb-run", "-a", "bash", "-c", session, REDGEM, cwd=tmp_path, env=env)
    plain, *others = map(int, done.stdout.split())
    assert others == [plain + 1, plain, plain]


def shared_game(folder):
    return small_game(folder, {"game.json": '{"network": {"player": "Crate"}}'})


def test_a_server_needs_no_graphics_and_an_exported_player_joins_it(tmp_path):
    root, game = BareRoot(tmp_path / "root", graphics=False), shared_game(tmp_path / "game")
    redgem("export", game, root.folder / "read only" / "server", "--server")
    redgem("export", game, root.folder / "read only" / "player")
    files = contents(root.folder / "read only" / "server")
    assert not [name for name in files if re.search("SDL|epoxy", name)]
    assert not re.search(rb"SDL_|glDraw|gl_FragCoord", files["game"])
    options = json.loads(re.search(rb"ENTRYPOINT (.*)", files["Containerfile"])[1])[1:]
    options = [{"0.0.0.0": "127.0.0.1", "7777": "0", "/data": "data"}.get(word, word) for word in options]
    with root.start("/read only/server/game", *options, "--seconds", 60) as server:
        try:
            address = next(found[1] for line in server.stdout if (found := re.search(r"listening at=(\S+)", line)))
            with root.start(
                "/read only/player/game", "--connect", address, "--name", "Ann", "--no-render", "--frames", 20
            ) as player:
                assert player.wait(60) == 0
        finally:
            server.terminate()
        log = server.stdout.read()
    assert server.returncode == 0
    assert "Ann" in log
    assert "with every player saved" in log
    assert (root.folder / "work" / "data" / "players.db").exists()
    assert (
        "is for one player"
        in redgem("export", small_game(tmp_path / "alone"), tmp_path / "no", "--server", status=1).stderr
    )


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is absent")
@pytest.mark.parametrize(("name", "plain"), [("My Game 100%", "my-game-100"), ('Zoë\'s "$HOME" \\', "zo-s-home")])
def test_the_unit_and_the_containerfile_name_the_program_whatever_it_is_called(tmp_path, name, plain):
    out = tmp_path / "opt" / f"{plain}-server"
    redgem("export", shared_game(tmp_path / name), out, "--server")
    assert json.loads(re.search("ENTRYPOINT (.*)", (out / "Containerfile").read_text())[1])[0] == f"/server/{name}"
    unit = out / f"{plain}-server.service"
    unit.write_text(unit.read_text().replace("/opt/", f"{tmp_path}/opt/"))
    assert unit.name not in play("systemd-analyze", "verify", "--man=no", unit).stderr
    words = shlex.split(re.search("ExecStart=(.*)", unit.read_text())[1].replace("%%", "%").replace("$$", "$"))
    assert words[words.index("--bind") - 1] == str(out / name)


def test_sources_tests_secrets_and_earlier_exports_are_left_out(tmp_path):
    kept = ["data/tests/a.json", "data/my.blender.json", "CREDITS.md"]
    left = ["a.blend", "scenes/B.BLEND12", "tests/a_test.rb", ".git/config", "images/a.xcf", "scripts/a.rb~"]
    secrets = {"data/mine": "redgem key 1\n", "world": "SQLite format 3\0"}
    game = small_game(tmp_path / "game", dict.fromkeys(kept + left, "{}") | secrets)
    (game / "data" / "loop").symlink_to(game)
    os.mkfifo(game / "pipe")
    redgem("export", game, game / "dist" / "first", "--archive")
    assert redgem("export", game, game / "dist" / "second").stderr.count("is a key or a database") == 2
    assert set(contents(game / "dist/second/game-files/game")) == {"scene.glb", "scripts/main_scene.rb", *kept}


def test_a_broken_game_is_refused_and_an_earlier_export_stays(tmp_path):
    game, out = small_game(tmp_path / "game"), tmp_path / "out"
    redgem("export", game, out)
    before = contents(out)
    (game / "scripts" / "main_scene.rb").write_text("class MainScene < SceneScript\n  def (\n")
    for folder in (out, tmp_path / "new"):
        errors = redgem("export", game, folder, status=1).stderr
        assert "main_scene.rb:" in errors
        assert "nothing was exported" in errors
    assert contents(out) == before
    assert not (tmp_path / "new").exists()


def test_a_game_that_leans_on_a_file_outside_its_folder_is_refused(tmp_path):
    level = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Rock"}]}
    level["buffers"] = [{"uri": "../../far.bin", "byteLength": 4}]
    game = small_game(tmp_path / "game", {"scenes/cave.gltf": json.dumps(level), "../far.bin": "1234"})
    errors = redgem("export", game, tmp_path / "out", status=1).stderr
    assert "needs a file that is not exported" in errors
    assert "far.bin" in errors
    assert not (tmp_path / "out").exists()


def test_exporting_again_replaces_only_what_was_exported(tmp_path):
    game, out = small_game(tmp_path / "game", {"data/old.json": "{}"}), tmp_path / "out"
    redgem("export", game, out)
    (out / "notes.txt").write_text("mine")
    (game / "data" / "old.json").unlink()
    redgem("export", game.rename(tmp_path / "sequel"), out)
    names = {"sequel", "notes.txt", "game-files", "game-files.json", "libraries", "licenses"}
    assert set(os.listdir(out)) == names
    assert set(contents(out / "game-files")) == {"sequel/scene.glb", "sequel/scripts/main_scene.rb"}
    assert play(out / "sequel").stdout == "hello\n"


def test_a_folder_of_other_files_or_a_newer_export_is_never_written(tmp_path):
    game = small_game(tmp_path / "games" / "game")
    manifest = '{"format": "redgem export", "version": 2, "game": "game", "entries": ["game"]}'
    for name, text in {"home/game": "mine", "newer/game-files.json": manifest, "file": "mine"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    for folder in ("home", "newer", "file", "games", "games/game", "games/game/scripts"):
        assert "choose a" in redgem("export", game, tmp_path / folder, status=1).stderr
    assert contents(tmp_path) == before
    assert "takes a GAME and a DIR" in redgem("export", game, status=2).stderr


def test_the_archive_holds_the_folder_and_is_the_same_each_time(tmp_path):
    game = small_game(tmp_path / "game", {f"data/{'long ' * 40}é.json": "{}"})
    redgem("export", game, f"{tmp_path}/my game/", "--archive")
    first = (tmp_path / "my game.tar.gz").read_bytes()
    with tarfile.open(tmp_path / "my game.tar.gz") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert contents(tmp_path / "unpacked" / "my game") == contents(tmp_path / "my game")
    assert play(tmp_path / "unpacked" / "my game" / "game").stdout == "hello\n"
    redgem("export", game, tmp_path / "my game", "--archive")
    assert (tmp_path / "my game.tar.gz").read_bytes() == first


def test_one_scene_is_exported_without_the_rest_of_its_folder(tmp_path):
    folder = small_game(tmp_path / "downloads", {"letter.txt": "private"})
    redgem("export", (folder / "scene.glb").rename(folder / "tower.glb"), tmp_path / "out")
    assert set(contents(tmp_path / "out/game-files/downloads")) == {"tower.glb", "scripts/main_scene.rb"}
    play(tmp_path / "out" / "downloads")


def test_a_packed_model_that_is_damaged_or_huge_is_refused(tmp_path):
    scene = small_game(tmp_path) / "scene.glb"
    packed = gzip.compress(scene.read_bytes())
    for data in (packed[:-9], packed[:40] + b"xx" + packed[42:], gzip.compress(bytes(17 << 20), 1)):
        scene.write_bytes(data)
        assert "scene.glb: is packed by gzip" in redgem("check", tmp_path, status=1).stderr


@needs_shared
def test_a_game_with_draco_meshes_gets_the_decoder(tmp_path):
    game = write_game(tmp_path / "game", (SHARED / "gltf" / "draco-box" / "Box_Draco.glb").read_bytes())
    redgem("export", game, tmp_path / "out")
    assert (tmp_path / "out" / "licenses" / "draco.txt").is_file()
    assert "error" not in play(tmp_path / "out" / "game").stderr
