# frozen_string_literal: true

require_relative '../meta'

module Engine
  module Game
    module $module
      module Meta
        include Game::Meta

        DEV_STAGE = :prealpha

        GAME_TITLE = $title
        GAME_LOCATION = 'An invented valley'

        PLAYER_RANGE = [2, 4].freeze
      end
    end
  end
end
