# Rolls the tables of data/loot.json.
module Loot
  class << self
    # Gives { item => count }.
    def roll(table)
      Content.fetch(:loot, table).each_with_object({}) do |line, found|
        next unless rand < line.fetch(:chance, 1)

        line = weighted(line[:one_of]) if line[:one_of]
        item = line[:item].to_sym
        found[item] = found.fetch(item, 0) + Content.roll(line.fetch(:count, 1))
      end
    end

    private

    def weighted(lines)
      left = rand * lines.sum { |line| line.fetch(:weight, 1) }
      lines.find { |line| (left -= line.fetch(:weight, 1)) < 0 } || lines.last
    end
  end
end
