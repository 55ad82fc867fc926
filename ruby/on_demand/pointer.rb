# What the mouse is on. See docs/picking.md.
module Pointer
  class << self
    def hit = Scene.__pick(nil)
    def object = hit&.object
    def point = hit&.point
    def pick(pixel) = Scene.__pick([pixel[0], pixel[1], 0])
    def over_ui? = Scene.__pointer_on_ui
  end
end
