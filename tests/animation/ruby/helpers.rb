def hero = find("Hero")
def animator = hero.animator
def place(bone, of = animator) = of.bone(bone).transform.position

# In degrees, about the bone's own axes.
def assert_turned(degrees, bone, of = animator)
  assert_near Quaternion.euler(degrees), of.bone(bone).transform.local_rotation, 0.3
end

def assert_refused(text, &block)
  assert_includes assert_raises(ArgumentError, &block).message, text
end
