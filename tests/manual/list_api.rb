# Prints every class and module that a game's test can reach, with its own methods.
def describe(scope, found)
  return if found.key?(scope.to_s)

  found[scope.to_s] = { "." => scope.singleton_methods(false), "" => scope.instance_methods(false) }
  return if [Module, Class].include?(scope) # mruby cannot list their constants.

  scope.constants(false).map { scope.const_get(_1) }.each { describe(_1, found) if _1.is_a?(Module) }
end

test "the API" do
  ON_DEMAND.each { |name| Object.const_get(name) }
  found = {}
  describe(Object, found)
  puts JSON.generate(found)
end
