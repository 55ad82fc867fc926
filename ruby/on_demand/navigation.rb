# Where things can walk. See docs/navigation.md.
module Navigation
  class << self
    def path(from, to, agent: nil, partial: false) = Scene.__nav_path(agent, from, to, partial)
    def distance(from, to, agent: nil) = (points = path(from, to, agent: agent)) && length_of(points)
    def nearest(point, within: 4, agent: nil) = Scene.__nav_nearest(agent, point, within)
    def random_point(center, radius, agent: nil) = Scene.__nav_random(agent, center, radius)
    def clear?(from, to, agent: nil) = Scene.__nav_line(agent, from, to).first
    def walk_line(from, to, agent: nil) = Scene.__nav_line(agent, from, to).last
    def build(center, radius, agent: nil) = Scene.__nav_build(agent, center, radius)
    def stats = Scene.__nav_stats
    def length_of(points) = (1...points.size).sum(0.0) { |index| points[index].distance_to(points[index - 1]) }
  end
end
