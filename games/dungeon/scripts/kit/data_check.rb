# Warns of mistakes in data/ as the game starts, and not when the player first meets them.
module DataCheck
  REQUIRED = {
    items: %i[name model], enemies: %i[name model health damage attack_seconds reach speed notices gives_up],
    things: %i[name], villagers: %i[name model says], quests: %i[title offer reminder thanks goals finally],
    areas: %i[name music sun lantern environment]
  }.freeze
  # Fields that name entries of another file, wherever they stand.
  REFERENCES = {
    item: :items, key: :items, find: :items, takes: :items, gives: :items, starts_with: :items,
    loot: :loot, defeat: :enemies, quest: :quests, area: :areas
  }.freeze

  class << self
    def run = problems.each { |problem| warn(problem) }

    def problems
      entries = [*REQUIRED.keys, :loot].flat_map { |file| Data[file].map { |key, entry| [file, key, entry] } }
      found = entries.flat_map do |file, key, entry|
        faults = missing(file, entry) + broken(entry) + own_faults(file, key, entry)
        faults.map { |fault| "data/#{file}.json: \"#{key}\" #{fault}" }
      end
      found + broken(Data[:hero]).map { |fault| "data/hero.json: it #{fault}" }
    end

    private

    def missing(file, entry)
      REQUIRED.fetch(file, []).reject { |field| entry.key?(field) }.map { |field| "has no \"#{field}\"; add one" }
    end

    def broken(value)
      return value.flat_map { |part| broken(part) } if value.is_a?(Array)
      return [] unless value.is_a?(Hash)

      value.flat_map do |field, part|
        next absent(part.split("#").first) if field == :model
        next broken(part) unless REFERENCES[field]

        unknown = (part.is_a?(Hash) ? part.keys : [part.to_s.to_sym]) - Data[REFERENCES[field]].keys
        unknown.map { |name| "names \"#{name}\", which is not in data/#{REFERENCES[field]}.json; add it there" }
      end
    end

    def own_faults(file, key, entry)
      return item_faults(key, entry) if file == :items

      file == :areas && !Region.find(key) ? ["is not a region; add one of that name to scene.json"] : []
    end

    def item_faults(key, entry)
      faults = absent("images/items/#{key}.png")
      return faults if entry[:slot].nil? || Data[:hero][:slots].key?(entry[:slot].to_sym)

      faults + ["is worn in \"#{entry[:slot]}\"; add that to the slots of data/hero.json"]
    end

    def absent(path) = GameFiles.exist?(path) ? [] : ["needs #{path}; put that file there"]
  end
end
