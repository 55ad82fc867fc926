def herd = Scene.script.herd
def from_camp(object) = (object.transform.position - MainScene::CAMP).with(y: 0).length

def ground(x, z)
  spot = MainScene::CAMP + Vector3[x, 0, z]
  spot.with(y: Terrain.height_at(spot.x, spot.z))
end

# Puts a player on the trail north of the camp, facing north, with a boar just ahead.
def face_off(object, kind = :boar, apart = 1.8)
  object.transform.teleport(ground(4, -24), Quaternion::IDENTITY)
  herd.add(ground(4, -24 - apart), kind)
end
