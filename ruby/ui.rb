module UI
  class Label
    OPTIONS = %i[anchor offset size color outline outline_color background visible].freeze

    def ==(other) = other.is_a?(Label) && hash == other.hash
    alias eql? ==
    def inspect = alive? ? "#<UI::Label #{text.inspect}>" : "#<UI::Label (removed)>"
  end

  def self.text(text, **options)
    unknown = (options.keys - Label::OPTIONS).first
    raise ArgumentError, "a label has no #{unknown}; it has #{Label::OPTIONS.join(', ')}" if unknown

    label = __add_label
    label.text = text
    options.each { |name, value| label.__send__("#{name}=", value) }
    label
  rescue StandardError => e
    label&.remove
    raise e
  end
end
