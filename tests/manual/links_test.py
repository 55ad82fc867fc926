"""The manual's links, and the commands that it names."""

import re

from engine import ROOT, redgem

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "games").glob("*/*.md")]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    for link in re.findall(r"\]\(([^):\s]+)\)", re.sub(r"`[^`]*`", "code", prose(page))):
        file, _, anchor = link.partition("#")
        yield ((page.parent / file).resolve() if file else page), anchor


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set((ROOT / "docs").glob("*.md")) <= {target for target, _ in links(ROOT / "README.md")}
    assert set((ROOT / "docs/images").iterdir()) <= {target for page in PAGES for target, _ in links(page)}


def test_every_command_and_option_is_described():
    manual = "".join(page.read_text() for page in PAGES)
    commands = re.findall(r"^  ([a-z]+)\b", redgem("--help").stdout, re.M)
    assert len(commands) > 10
    for command in commands:
        assert f"redgem {command}" in (ROOT / "docs/commands.md").read_text()
        assert not [word for word in re.findall(r"--[a-z-]+", redgem(command, "--help").stdout) if word not in manual]
