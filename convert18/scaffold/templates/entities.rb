# frozen_string_literal: true

module Engine
  module Game
    module $module
      module Entities
        # The private companies, which are auctioned at the start.
        COMPANIES = [
          { sym: 'WT', name: 'Wool Tramway', value: 20, revenue: 5, desc: 'No special ability.' },
          {
            sym: 'SQ',
            name: 'Slate Quarry',
            value: 50,
            revenue: 10,
            desc: 'Blocks C3 while a player owns it.',
            abilities: [{ type: 'blocks_hexes', owner_type: 'player', hexes: ['C3'] }],
          },
          { sym: 'RF', name: 'River Ferry', value: 80, revenue: 15, desc: 'No special ability.' },
          {
            sym: 'VM',
            name: 'Valley Mail',
            value: 120,
            revenue: 15,
            desc: 'Comes with a share of NV.',
            abilities: [{ type: 'shares', shares: 'NV_1' }],
          },
        ].freeze

        # `coordinates` is the home hex, and `tokens` has the price of each station.
        CORPORATIONS = [
          { sym: 'NV', name: 'North Valley Railway', coordinates: 'B4', tokens: [0, 40, 80], color: '#1565c0' },
          { sym: 'EV', name: 'East Valley Railway', coordinates: 'B8', tokens: [0, 40, 80], color: '#c62828' },
          { sym: 'SV', name: 'South Valley Railway', coordinates: 'D8', tokens: [0, 40, 80], color: '#2e7d32' },
          { sym: 'WV', name: 'West Valley Railway', coordinates: 'D4', tokens: [0, 40, 80], color: '#6d4c41' },
        ].freeze
      end
    end
  end
end
