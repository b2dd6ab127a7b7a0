# frozen_string_literal: true

module Driver
  # A title's constants that are plain data, as JSON can hold them.
  module Constants
    module_function

    def of(game_class)
      game_class.constants.each_with_object({}) do |name, found|
        catch(:not_data) { found[name] = plain(game_class.const_get(name)) }
      end
    end

    # Those that the title or a parent title sets, and not the engine's defaults.
    def own_names(game_class)
      base = Engine::Game::Base
      game_class.constants.reject { |name| base.const_defined?(name) && base.const_get(name) == game_class.const_get(name) }
    end

    def plain(value)
      case value
      when Hash then value.to_h { |key, inner| [[plain(key)].flatten.join(' '), plain(inner)] }
      when Array, Set then value.map { |inner| plain(inner) }
      when Range then [value.begin, value.end].all?(Integer) ? value.to_a : throw(:not_data)
      when Float then value.finite? ? value : value.to_s
      when String, Symbol, Integer, true, false, nil then value
      else throw :not_data
      end
    end
  end
end
