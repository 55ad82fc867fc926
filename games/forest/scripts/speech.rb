# What a player says reaches those who are near enough to see them.
class Speech < Behaviour
  BYTES = 160

  request :say, String, rate: 2, bytes: BYTES
  event :said, String

  def on_say(_player, text) = text.strip.empty? || said(text.strip)

  def on_said(text)
    Chat.here&.show("#{owner&.name}: #{text}", mine? ? "#ffe9a8" : "#ffffff")
    get_component(PlayerLook).speak(text)
  end
end
