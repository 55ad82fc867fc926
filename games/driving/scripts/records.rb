# The best times, in seconds: :best_lap and :best_race.
module Records
  # Keeps the time if it is the best so far, and says whether it was.
  def self.offer(name, seconds)
    return false if Save[name] && Save[name] <= seconds

    Save[name] = seconds
    true
  end

  def self.format(seconds)
    return "-:--.--" unless seconds

    hundredths = (seconds * 100).round
    sprintf("%d:%02d.%02d", hundredths.div(6000), hundredths.div(100) % 60, hundredths % 100)
  end
end
