"""What `./dev package` makes, used where there is no checkout."""

import re
import shutil
import subprocess
import tarfile

import pytest
from bare_root import BareRoot
from engine import REDGEM, ROOT, redgem

COMMANDS = re.findall(r"^  ([a-z]+) ", redgem("--help").stdout, re.M)


def output(*words, **how):
    return subprocess.run(words, capture_output=True, text=True, check=True, **how).stdout


def options_of(command):
    return re.findall(r"^  (--[a-z-]+)", redgem(command, "--help").stdout, re.M)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="dpkg-dev is absent")
def test_both_packages_make_play_test_and_export_a_game(tmp_path):
    root = BareRoot(tmp_path / "root", graphics=False)
    tarball, deb = output(ROOT / "tools" / "package.sh", REDGEM.parent, tmp_path).splitlines()

    def use(program, game):
        root.run(program, "new", game)
        root.run(program, "run", game, "--no-render", "--frames", 5)
        root.run(f"{program}-test", game)
        root.run(program, "export", game, f"{game} out")
        root.run(f"{game} out/{game}", "--no-render", "--frames", 5)

    with tarfile.open(tarball) as archive:
        archive.extractall(root.folder / "read only")
        use(f"/read only/{archive.getnames()[0]}/bin/redgem", "first")

    output("dpkg-deb", "--extract", deb, root.folder)
    depends = re.findall(r"(?:^|, )([^ ,\n]+)", output("dpkg-deb", "--field", deb, "Depends"))
    assert not [name for name in depends if name.endswith("-dev")]
    for path in re.findall(r"^/(?:usr/)?lib/x86_64-linux-gnu/lib[^/\n]+$", output("dpkg", "-L", *depends), re.M):
        if not (root.folder / path[1:]).exists():
            shutil.copy(path, root.folder / path[1:])
    use("/usr/bin/redgem", "second")
    for name in (
        "redgem/redgem_blender.zip",
        "man/man1/redgem.1.gz",
        "bash-completion/completions/redgem",
        "doc/redgem/licenses/Jolt.txt",
    ):
        assert (root.folder / "usr" / "share" / name).stat().st_size > 500


def test_the_manual_page_and_each_shell_know_every_command_and_option():
    manual = redgem("manual").stdout.replace("\\-", "-").replace("\\&", "")
    scripts = [redgem("completion", shell).stdout.replace("-l ", "--") for shell in ("bash", "zsh", "fish")]
    assert "export" in COMMANDS
    for command in COMMANDS:
        section = manual.split(f'.SS "redgem {command}')[1].split(".SS ")[0]
        assert re.findall(r"^\\fB(--[a-z-]+)", section, re.M) == options_of(command)
        assert all(word in script for script in scripts for word in (command, *options_of(command)))
    assert "choose bash, zsh or fish" in redgem("completion", "csh", status=2).stderr


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("redgem expo", "export"),
        ("redgem run game --scr", "--screenshot"),
        ("redgem run ga", ""),
        ("redgem new --scr", ""),
    ],
)
def test_bash_completes(line, offered):
    ask = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _redgem; echo "${COMPREPLY[*]}"'
    assert output("bash", "-c", redgem("completion", "bash").stdout + ask, "bash", *line.split()).strip() == offered
