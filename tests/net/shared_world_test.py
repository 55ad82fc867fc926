"""Shared worlds as a game and an operator meet them. Each server is one that the test starts on loopback, and it stops
by itself."""

import contextlib
import json
import queue
import re
import shutil
import sqlite3
import subprocess
import threading
import urllib.request
from pathlib import Path

import pytest
from engine import REDGEM, ROOT, redgem
from worlds import write

ARENA = Path(__file__).parent / "arena"


def arena(folder, files=None, **settings):
    game = Path(shutil.copytree(ARENA, folder, ignore=shutil.ignore_patterns("*_test.rb")))
    config = json.loads((game / "game.json").read_text())
    return write(game, {"game.json": config | {"network": config["network"] | settings}} | (files or {}))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "home"))


class Process:
    """A redgem in the background, with its output and its messages as one stream of lines."""

    def __init__(self, *arguments):
        self.seen, self.lines = [], queue.Queue()
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([REDGEM, *map(str, arguments)], text=True, errors="replace", **pipes)
        self.reader = threading.Thread(target=lambda: [self.lines.put(line[:-1]) for line in self.process.stdout])
        self.reader.start()

    def expect(self, pattern):
        with contextlib.suppress(queue.Empty):
            while True:
                self.seen.append(self.lines.get(timeout=30))
                if found := re.search(pattern, self.seen[-1]):
                    return found
        pytest.fail(f"never said {pattern!r}:\n" + "\n".join(self.seen[-20:]))

    def finish(self):
        status = self.process.wait(timeout=60)
        self.reader.join()
        self.seen += self.lines.queue
        self.lines.queue.clear()
        return status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.finish()


class Server(Process):
    def __init__(self, game, data, *options, port=0):
        super().__init__("serve", game, "--port", port, "--data", data, "--seconds", 90, *options)
        self.address = self.expect(r"listening at=(\S+)")[1]

    def stop(self):
        self.process.terminate()
        assert self.finish() == 0


def play(game, server, *options, frames=10, status=0):
    return redgem("run", game, "--connect", server.address, "--no-render", "--frames", frames, *options, status=status)


def stored(data):
    with contextlib.closing(sqlite3.connect(data / "players.db")) as database:
        rows = database.execute("SELECT key, name, state FROM players").fetchall()
    return {key.hex(): (name, json.loads(state)) for key, name, state in rows}


def test_in_ruby():
    done = redgem("test", ARENA)
    assert " 0 failed" in done.stdout
    assert done.stderr == ""


def test_others_move_evenly_at_one_update_a_second(tmp_path):
    test = """require_relative "helpers"
test "slow", server: true do
  network round_trip: 0.15, jitter: 0.02
  ann = join("Ann")
  dummy.velocity = Vector3[4, 0, 0]
  dummy.circle = 25
  wait 8
  before = ann.stats[:updates]
  strides(ann.find("Dummy"), 300).each { |stride| assert_near 4 / 60.0, stride, 0.01 }
  assert_equal 5, ann.stats[:updates] - before
end"""
    redgem("test", arena(tmp_path / "game", {"tests/slow_test.rb": test}, rate=1))


def test_a_script_error_on_a_client_fails_the_test(tmp_path):
    files = {
        "scripts/main_scene.rb": "class MainScene < SceneScript\n  def update = Network.server? || raise('ouch')\nend",
        "tests/a_test.rb": "test('a', server: true) { join('Ann') && step(3) }\ntest('b') { join('Ann') }",
    }
    done = redgem("test", arena(tmp_path / "game", files), status=1)
    assert "0 passed, 2 failed" in done.stdout
    assert "ouch" in done.stderr and "server: true" in done.stderr


VISITS = {
    "scripts/main_scene.rb": """class MainScene < SceneScript
  def on_player_join(player)
    player.object.get_component(Hero).gold += 10
    player.data[:visits] = player.data.fetch(:visits, 0) + 1
    puts "visit #{player.data[:visits]} at #{player.object.transform.position.x.round}"
    player.object.transform.position += Vector3[20, 0, 0]
  end

  def update = Network.server? || @told ||= puts("gold #{Network.player.object.get_component(Hero).gold}") || true
end"""
}


def test_sigterm_saves_and_a_player_resumes_after_a_restart(tmp_path):
    game, data = arena(tmp_path / "game", VISITS), tmp_path / "data"
    name = "a'); DROP TABLE players;--\n\x1b[2J"
    with Server(game, data) as server:
        assert server.address.startswith("127.0.0.1:")
        with Process("run", game, "--connect", server.address, "--no-render", "--frames", 3600, "--name", name) as ann:
            server.expect("visit 1 at 0")
            ann.expect("gold 10")  # The server counts her in before she has the world.
            server.stop()
            assert ann.finish() == 0, ann.seen
        assert any("disconnected" in line for line in ann.seen)
    clean = "a'); DROP TABLE players;--[2J"
    assert [line for line in server.seen if " joined " in line][0].endswith(f" name={clean}")
    assert [name for name, _ in stored(data).values()] == [clean]

    with Server(game, data, port=server.address.split(":")[1]) as server:
        assert play(game, server).stdout == "gold 20\n"
        server.expect("visit 2 at 20")
        assert play(game, server, "--key", tmp_path / "other.key").stdout == "gold 10\n"
        server.stop()

    with Server(game, tmp_path / "impostor", port=server.address.split(":")[1]) as server:
        assert "known_servers" in play(game, server, status=1).stderr


def test_the_players_of_a_release_resume(tmp_path):
    """The key beside the database was made for this test, and is nobody's."""
    fixture, data = ROOT / "tests/formats/players", tmp_path / "data"
    data.mkdir()
    shutil.copy(fixture / "version_1.db", data / "players.db")
    key = Path(shutil.copy(fixture / "version_1.key", tmp_path))
    key.chmod(0o600)
    game = arena(tmp_path / "game", VISITS)
    with Server(game, data) as server:
        assert play(game, server, "--key", key).stdout == "gold 20\n"
        server.expect("visit 2 at 20")


def test_played_alone_what_is_kept_outlasts_a_quit(tmp_path):
    script = """class MainScene < SceneScript
  def update = puts(Network.player.object.get_component(Hero).gold += 1) || quit
end"""
    game = arena(tmp_path / "game", {"scripts/main_scene.rb": script})
    assert [redgem("run", game, "--no-render").stdout for _ in range(2)] == ["1\n", "2\n"]


def test_the_starter_game_is_shared_with_no_change_to_its_scripts(tmp_path):
    test = """test "two", server: true do
  ann = join("Ann")
  ann.hold(:a) { wait 0.5 }
  bob = join("Bob")
  wait 1
  assert_near 2.5, ann.player.object.transform.position.distance_to(bob.player.object.transform.position), 0.01
  assert_near ann.player.object.transform.position.x, ann.run("Scene.camera.transform.position.x"), 0.05
  assert_equal 2, bob.find_all("player").size
end"""
    game = shutil.copytree(ROOT / "games/starter", tmp_path / "game", ignore=shutil.ignore_patterns("tests"))
    redgem("test", write(game, {"game.json": {"network": {"player": "Player"}}, "tests/two_test.rb": test}))


def test_a_save_that_cannot_be_read_is_left_alone(tmp_path):
    game, data = arena(tmp_path / "game", VISITS), tmp_path / "data"
    with Server(game, data) as server:
        play(game, server)
        server.expect(" left ")
        server.stop()
    with contextlib.closing(sqlite3.connect(data / "players.db")) as database, database:
        database.execute("UPDATE players SET state = ?", [b'{"version": 99}'])
    with Server(game, data) as server:
        assert "cannot read your saved game" in play(game, server, status=1).stderr
        server.stop()
    assert [state for _, state in stored(data).values()] == [{"version": 99}]


BANK = """class MainScene < SceneScript
  def update
    return unless Network.server? && Network.players.size == 24

    Network.players.shuffle.first(8).each_slice(2) do |pair|
      pair.zip([1, -1]) do |player, change|
        player.data[:balance] = player.data.fetch(:balance, 0) + change
        player.data[:trades] = player.data.fetch(:trades, 0) + 1
      end
      receipt = pair.map { |player| "saved #{player.key} #{player.data[:trades]}" }
      Network.save(pair) { puts receipt }
    end
  end
end"""


def test_every_acknowledged_save_outlasts_a_kill_under_load(tmp_path):
    game, data = arena(tmp_path / "game", {"scripts/main_scene.rb": BANK}), tmp_path / "data"
    acknowledged = {}
    for receipts in (150, 421):
        with Server(game, data) as server, Process("bots", game, "--connect", server.address, "--count", 24):
            for _ in range(receipts):
                server.expect("^saved ")
            server.process.kill()
        found = [re.fullmatch(r"saved (\w{64}) (\d+)", line) for line in server.seen]
        acknowledged |= {each[1]: int(each[2]) for each in found if each}
    players = {key: state["data"] for key, (_, state) in stored(data).items()}
    assert len(acknowledged) > 40
    assert all(players[key]["trades"] >= trades for key, trades in acknowledged.items())
    assert sum(each.get("balance", 0) for each in players.values()) == 0  # No trade is half kept.


def test_refusals_give_their_reason_and_are_counted(tmp_path):
    game = arena(tmp_path / "game")
    with Server(game, tmp_path / "data", "--max-players", 2, "--metrics-port", 0) as server:
        metrics = next(filter(None, (re.search(r"metrics at=(\S+)", line) for line in server.seen)))[1]
        assert "version" in play(arena(tmp_path / "newer", version="2"), server, status=1).stderr
        assert '"arena"' in play(arena(tmp_path / "other", name="chess"), server, status=1).stderr
        done = redgem("bots", game, "--connect", server.address, "--count", 3, "--seconds", 1, status=1)
        assert "2 of 3 bots joined" in done.stdout and "full" in done.stderr

        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert direct.open(f"http://{metrics}/health", timeout=10).status == 200
        lines = direct.open(f"http://{metrics}/metrics", timeout=10).read().decode().splitlines()
        values = {line.split()[0]: float(line.split()[1]) for line in lines if not line.startswith("#")}
        assert values['redgem_drops_total{cause="full"}'] == 1 and values['redgem_drops_total{cause="game"}'] == 2
        assert min(values[f"redgem_{name}_total"] for name in ("step_seconds", "sent_bytes", "received_bytes")) > 0
        assert "redgem_players" in values

        libraries = Path(f"/proc/{server.process.pid}/maps").read_text()
        assert not re.search(r"lib(GL|EGL|X11|wayland)", libraries)


def test_bots_succeed_only_if_they_get_updates_to_the_end(tmp_path):
    game = arena(tmp_path / "game")
    with Server(game, tmp_path / "data") as server:
        results = json.loads(
            redgem("bots", game, "--connect", server.address, "--count", 20, "--seconds", 1, "--json").stdout
        )
        assert results["lasted"] == 20 and results["objects"] > 20 and results["fewest_updates_a_second"] > 0
        with Process("bots", game, "--connect", server.address, "--count", 2, "--seconds", 60) as bots:
            server.expect("joined player=22")
            server.stop()
            assert bots.finish() == 1


def test_a_player_can_host(tmp_path):
    game, data = arena(tmp_path / "game", VISITS), tmp_path / "data"
    options = ["--port", 0, "--data", data, "--no-render", "--frames", 3600, "--name", "Host"]
    with Process("run", game, "--host", *options) as host:
        host.address = host.expect(r"listening at=(\S+)")[1]
        host.expect("visit 1")
        play(
            game, host, "--key", tmp_path / "guest.key", "--name", "Guest", "--dump", tmp_path / "dump.json", frames=30
        )
        host.process.terminate()
        assert host.finish() == 0
    assert [each["name"] for each in json.loads((tmp_path / "dump.json").read_text())["objects"]].count("Hero") == 2
    assert sorted(name for name, _ in stored(data).values()) == ["Guest", "Host"]


def test_mistakes_name_their_remedy(tmp_path):
    assert '"network"' in redgem("serve", ROOT / "games/starter", "--port", 0, status=1).stderr
    assert "0 to 65535" in redgem("serve", ARENA, "--port", 70000, status=2).stderr
    assert "needs --host" in redgem("run", ARENA, "--port", 1, status=2).stderr
    assert "HOST:PORT" in redgem("run", ARENA, "--connect", "127.0.0.1:port", "--no-render", status=1).stderr
    done = redgem("check", arena(tmp_path / "game", player="Heor", rate=0), status=1)
    assert '"Heor"' in done.stdout + done.stderr and "rate is 0" in done.stdout + done.stderr
    with Server(ARENA, tmp_path / "data") as server:
        assert "another" in redgem("serve", ARENA, "--port", 0, "--data", tmp_path / "data", status=1).stderr
        port = server.address.split(":")[1]
        assert port in redgem("serve", ARENA, "--port", port, "--data", tmp_path / "second", status=1).stderr
