$high_score_loads = ($high_score_loads || 0) + 1

module HighScore
  BEST = 9
end
