# The entries of data/*.json.
module Content
  def self.fetch(file, key)
    Data[file].fetch(key.to_s.to_sym) do
      known = Data[file].keys.join(", ")
      raise ArgumentError, "data/#{file}.json has no #{key.to_s.inspect}; add it, or use one of #{known}"
    end
  end

  # An amount is a number, or [least, most].
  def self.roll(amount) = amount.is_a?(Array) ? rand(amount.first..amount.last) : amount
end
