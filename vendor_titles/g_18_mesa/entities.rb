# frozen_string_literal: true

module Engine
  module Game
    module G18Mesa
      module Entities
        COMPANIES = [
          {
            sym: 'WW',
            name: 'Water Wagons',
            value: 25,
            revenue: 5,
            desc: 'Pays $15 from phase 4, and stays open until phase 6.',
            abilities: [
              { type: 'revenue_change', on_phase: '4', revenue: 15 },
              { type: 'close', on_phase: '6' },
            ],
          },
          {
            sym: 'PB',
            name: 'Powder & Blasting',
            value: 40,
            revenue: 10,
            desc: 'The owning corporation pays $20 less for mountains.',
            abilities: [{ type: 'tile_discount', owner_type: 'corporation', terrain: 'mountain', discount: 20 }],
          },
          {
            sym: 'DS',
            name: 'Desert Surveyors',
            value: 50,
            revenue: 10,
            desc: 'Blocks C8 while a player owns it. In its track step, the owning corporation may lay two free ' \
                  'extra tiles that it can reach on A6, C4 or C8. It closes after the second.',
            abilities: [
              { type: 'blocks_hexes', owner_type: 'player', hexes: ['C8'] },
              {
                type: 'tile_lay',
                owner_type: 'corporation',
                when: 'track',
                hexes: %w[A6 C4 C8],
                tiles: %w[7 8 9],
                free: true,
                reachable: true,
                connect: false,
                count: 2,
                closed_when_used_up: true,
              },
            ],
          },
          {
            sym: 'VD',
            name: 'Vulture Butte Depot',
            value: 60,
            revenue: 15,
            desc: 'Once, the owning corporation may place one of its stations on E4 for free, without a ' \
                  'connection and besides its usual station.',
            abilities: [
              {
                type: 'token',
                owner_type: 'corporation',
                when: 'token',
                hexes: ['E4'],
                price: 0,
                teleport_price: 0,
                from_owner: true,
                extra_action: true,
                special_only: true,
                count: 1,
              },
            ],
          },
          {
            sym: 'BW',
            name: 'Boiler Works',
            value: 80,
            revenue: 15,
            desc: 'The owning corporation may close it to buy a 3-train or 4-train from the depot for a quarter less.',
            abilities: [
              {
                type: 'train_discount',
                owner_type: 'corporation',
                when: 'buying_train',
                trains: %w[3 4],
                discount: 0.25,
                count: 1,
                closed_when_used_up: true,
              },
            ],
          },
          {
            sym: 'TE',
            name: 'Territorial Express',
            value: 100,
            revenue: 20,
            min_players: 3,
            desc: 'Used with three or more players. The owning corporation gains $10 whenever desert is built on.',
            abilities: [{ type: 'tile_income', owner_type: 'corporation', terrain: 'desert', income: 10 }],
          },
        ].freeze

        MAJOR = { type: 'major', float_percent: 20, always_market_price: true, tokens: [0, 40, 60] }.freeze

        CORPORATIONS = [
          MAJOR.merge(sym: 'CC', name: 'Copperhead Consolidated', coordinates: 'F5', color: '#b45f06'),
          MAJOR.merge(sym: 'MA', name: 'Mesa Alta Railroad', coordinates: 'D7', color: '#6a1b9a'),
          MAJOR.merge(sym: 'OW', name: 'Ochre Wells & Western', coordinates: 'B3', color: '#1565c0'),
          MAJOR.merge(sym: 'SP', name: 'Sagebrush & Prairie', coordinates: 'F9', color: '#2e7d32'),
          MAJOR.merge(sym: 'TC', name: 'Tumbledown & Coast', coordinates: 'B9', color: '#c62828'),
          {
            sym: 'YB',
            name: 'Yucca Bend Short Line',
            type: 'regional',
            shares: [40, 20, 20, 20],
            float_percent: 40,
            always_market_price: true,
            tokens: [0, 40],
            coordinates: 'D11',
            color: '#37474f',
          },
        ].freeze
      end
    end
  end
end
