# Notes every hook of navigation and picking.
class Diary < Behaviour
  def heard = @heard ||= []
  def on_arrive = heard << :arrived
  def on_path_failed(reason) = heard << reason
  def on_jump_link = heard << :jumped
  def on_click(hit) = heard << [:click, hit.part.name]
  def on_right_click = heard << :right_click
  def on_hover_enter = heard << :enter
  def on_hover_exit = heard << :exit
end
