# frozen_string_literal: true

module Engine
  module Game
    module $module
    end
  end
end
