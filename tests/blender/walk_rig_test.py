"""tools/blender/walk_rig.py, run in real Blender on people made of boxes, and the result played."""

import shutil
import subprocess

import pytest
from engine import ROOT, redgem

RUN = ROOT / "tools" / "blender" / "run.sh"
pytestmark = pytest.mark.skipif(not shutil.which("blender"), reason="Blender is not installed")

# Each leg is one long box, so there are no vertices at the knee; the hands hang beside the thighs.
PEOPLE = """
import bpy
import scene_kit as kit
import walk_rig
from shape_kit import Shape

def person(name, at, facing, size, skirt=False):
    shape = Shape().box((0.4, 0.22, 0.65), "#c04030", (0, 0, 1.18), bevel=0).ball(0.13, "#e0b090", (0, 0, 1.66))
    for side in (-1, 1):
        shape.box((0.15, 0.16, 0.86), "#304080", (side * 0.11, 0, 0.47), bevel=0)
        shape.box((0.15, 0.28, 0.06), "#302020", (side * 0.11, facing * 0.06, 0.03), bevel=0)
        shape.box((0.09, 0.1, 0.78), "#e0b090", (side * 0.27, 0, 1.08), bevel=0)
    if skirt:
        shape.cylinder(0.22, 0.5, "#308040", (0, 0, 0.4), sides=16)
    return kit.add(name, shape.mesh(name), at, scale=size)

kit.new_level()
for rigged in (person("Child", (2, 0, 0), -1, 0.6), person("Skirted", (-2, 0, 0), 1, 1, skirt=True)):
    rig = walk_rig.add_walk_rig([rigged])
    hips = rigged.vertex_groups["Hips"].index
    for vertex in rigged.data.vertices:
        assert abs(sum(group.weight for group in vertex.groups) - 1) < 0.01
        assert abs(vertex.co.x) < 0.224 or [group.group for group in vertex.groups] == [hips], "a hand follows a leg"
    shin = rigged.vertex_groups["Shin.L"].index
    assert any(group.group == shin and group.weight > 0.99 for v in rigged.data.vertices for group in v.groups)
person("Adult", (0, 3, 0), 1, 1)
bpy.ops.wm.save_as_mainfile(filepath=str(kit.game_folder() / "people.blend"))
"""

WALKS = """
{ "Adult" => -1, "Child" => 1, "Skirted" => -1 }.each do |name, ahead|
  test "#{name} plants each foot in turn, and bends the other knee forward" do
    animator = find(name).animator
    speed = animator.game_object.prop(:walk_speed, 0.0)
    assert speed > 0.5
    place = ->(bone) { animator.bone(bone).transform.position }
    ankle = place[:foot_l].y
    animator.play(:walk)
    [%i[foot_l foot_r shin_r], %i[foot_r foot_l shin_l]].each do |planted, swung, knee|
      start = place[planted]
      wait 0.25
      assert_near start - Vector3[0, 0, ahead * speed * 0.25], place[planted], 0.01
      assert_near ankle, place[planted].y, 0.01
      assert place[swung].y > ankle + 0.03
      assert (place[knee].z - place[swung].z) * ahead > 0.05
      wait 0.25
    end
  end
end
"""


def run(*arguments):
    return subprocess.run([RUN, *arguments], capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("people")
    (made / "people.py").write_text(PEOPLE)
    done = run(made / "people.py", made)
    assert done.returncode == 0, done.stderr
    return made


def test_people_walk_without_sliding(folder):
    done = run("walk_rig.py", folder / "people.blend", folder / "scene.glb", "--object", "Adult")
    assert "Walk covers" in done.stdout, done.stderr
    (folder / "tests").mkdir()
    (folder / "tests/walk_test.rb").write_text(WALKS)
    assert "3 passed" in redgem("test", folder).stdout


def test_a_rigged_mesh_is_refused(folder):
    done = run("walk_rig.py", folder / "people.blend", folder / "again.glb")
    assert done.returncode == 1
    assert '"Child" has an armature already' in done.stderr
    assert not (folder / "again.glb").exists()
