# frozen_string_literal: true

module Engine
  module Game
    module G18Lakes
    end
  end
end
