# frozen_string_literal: true

require_relative '../meta'

module Engine
  module Game
    module G18Mesa
      module Meta
        include Game::Meta

        DEV_STAGE = :production

        GAME_SUBTITLE = 'Copper and Dust'
        GAME_LOCATION = 'An invented desert plateau'

        PLAYER_RANGE = [2, 4].freeze
        OPTIONAL_RULES = [
          { sym: :short_game, short_name: 'Short game', desc: 'The game ends one set of rounds after phase 6 starts.' },
          { sym: :scarce_track, short_name: 'Scarce track', desc: 'Tiles 8 and 9 are limited to five each.' },
        ].freeze
      end
    end
  end
end
