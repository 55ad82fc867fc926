"""docs/api.md against the classes and methods that a running game has. REDGEM_WRITE_MANUAL=1 rewrites its lists."""

import json
import os
import re
from pathlib import Path

import pytest
from engine import ROOT
from recipes import passes

PAGE = ROOT / "docs" / "api.md"
ROW = re.compile(r"^\| `([\w:]+)` \| (.*?) \|(.*)\|$", re.M)
RUBY_S_OWN = re.compile(
    "BasicObject|Object|Kernel|Math|Array|String|Hash|Symbol|Integer|Float|Numeric|Rational|Complex|Range|Struct|Proc"
    r"|Method|UnboundMethod|Class|Module|Comparable|Enumerable|Enumerator.*|Fiber|GC|(True|False|Nil)Class|Exception"
    r"|StopIteration|(?!Destroyed).*Error"
)
# What the engine's own Ruby is made of. A game can reach these, but they are no part of the API.
INTERNAL = re.compile(
    r"Network(Declarations|Engine|Message).*|Properties|UIElement|Options::Menu|Random::Drawing|TestClient::Remote|GameTest::Failure"
    r"|Tween::(Change|Feed|Stage|Values)"
)
INTERNAL_METHODS = {
    "GameTest": {"setups", "tests", "run"},
    "Navigation": {"length_of"},
    "Terrain": {"of"},
    "Region": {"of"},
}
EVERY_OBJECT_HAS = {"initialize", "inspect", "to_s", "==", "eql?", "hash", "method_missing"}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    on_demand = [
        name
        for path in (ROOT / "ruby/on_demand").glob("*.rb")
        for name in re.findall(r"^(?:class|module) (\w+)", path.read_text(), re.M)
    ]
    lister = f"ON_DEMAND = {json.dumps(on_demand)}\n" + Path(__file__).with_name("list_api.rb").read_text()
    found = json.loads(passes(tmp_path_factory.mktemp("api"), {}, lister).splitlines()[0])
    found["Random"][""] += found["Random::Drawing"][""]
    return {
        name: {
            prefix + method
            for prefix, methods in scope.items()
            for method in set(methods) - EVERY_OBJECT_HAS - INTERNAL_METHODS.get(name, set())
            if not method.startswith("__")
        }
        for name, scope in found.items()
        if not RUBY_S_OWN.fullmatch(name) and not INTERNAL.fullmatch(name)
    }


def listed(methods):
    readers = sorted(method for method in methods if not (method.endswith("=") and method[:-1] in methods))
    return " ".join(f"`{method}{'(=)' if f'{method}=' in methods else ''}`" for method in readers)


def test_the_page_lists_every_class_and_method_and_no_other(api):
    text = PAGE.read_text()
    assert {name for name, _, _ in ROW.findall(text)} == set(api)
    current = ROW.sub(lambda row: f"| `{row[1]}` | {row[2]} | {listed(api[row[1]])} |".replace("|  |", "| |"), text)
    if os.environ.get("REDGEM_WRITE_MANUAL"):
        PAGE.write_text(current)
    assert PAGE.read_text() == current


def test_each_method_is_described_on_a_page_that_its_class_links_to(api):
    missing = []
    for name, links, _ in ROW.findall(PAGE.read_text()):
        text = "".join((PAGE.parent / page).read_text() for page in re.findall(r"\(([\w-]+\.md)", links))
        words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`]*`", text, re.S))))
        # These pages say that each such property is also a method.
        words |= {re.sub("^(particle|vehicle|joint)_", "", word) for word in words}
        missing += [f"{name} {method}" for method in api[name] if set(re.findall(r"\w+", method)) - words]
    assert not sorted(missing)
