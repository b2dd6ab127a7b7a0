# frozen_string_literal: true

require_relative 'entities'
require_relative 'map'
require_relative 'meta'
require_relative '../base'

module Engine
  module Game
    module G18Mesa
      class Game < Game::Base
        include_meta(G18Mesa::Meta)
        include Entities
        include Map

        CURRENCY_FORMAT_STR = '$%s'
        BANK_CASH = { 2 => 6_000, 3 => 7_000, 4 => 7_500 }.freeze
        STARTING_CASH = { 2 => 700, 3 => 520, 4 => 420 }.freeze
        CERT_LIMIT = { 2 => 20, 3 => 15, 4 => 12 }.freeze

        CAPITALIZATION = :incremental
        HOME_TOKEN_TIMING = :float
        SELL_AFTER = :operate
        SELL_BUY_ORDER = :sell_buy
        SELL_MOVEMENT = :left_block
        POOL_SHARE_DROP = :left_block
        MUST_SELL_IN_BLOCKS = true
        NEXT_SR_PLAYER_ORDER = :first_to_pass
        MUST_BUY_TRAIN = :always
        EBUY_FROM_OTHERS = :never
        TILE_LAYS = [{ lay: true, upgrade: true }, { lay: :not_if_upgraded, upgrade: false, cost: 20 }].freeze
        GAME_END_CHECK = { bankrupt: :immediate, stock_market: :current_round, bank: :current_or }.freeze

        MARKET = [
          %w[0c 20y 30y 40y 45 50 55 60p 65 70p 75 80p 90p 100p 110 120 135 150 165 180 200 220 245 270 300 330 360 400e],
        ].freeze

        EARLY_LIMIT = { major: 4, regional: 3 }.freeze
        MIDDLE_LIMIT = { major: 3, regional: 2 }.freeze

        PHASES = [
          { name: '2', train_limit: EARLY_LIMIT, tiles: [:yellow], operating_rounds: 2 },
          {
            name: '3',
            on: '3',
            train_limit: EARLY_LIMIT,
            tiles: %i[yellow green],
            operating_rounds: 2,
            status: ['can_buy_companies'],
          },
          {
            name: '4',
            on: '4',
            train_limit: MIDDLE_LIMIT,
            tiles: %i[yellow green],
            operating_rounds: 2,
            status: ['can_buy_companies'],
          },
          { name: '5', on: '5', train_limit: 2, tiles: %i[yellow green brown], operating_rounds: 2 },
          { name: '6', on: %w[6 3E], train_limit: 2, tiles: %i[yellow green brown gray], operating_rounds: 2 },
        ].freeze

        TRAINS = [
          {
            name: '2',
            distance: [
              { 'nodes' => %w[city offboard], 'pay' => 2, 'visit' => 2 },
              { 'nodes' => ['town'], 'pay' => 99, 'visit' => 99 },
            ],
            price: 70,
            obsolete_on: '4',
            rusts_on: '5',
            num: 6,
          },
          { name: '3', distance: 3, price: 140, rusts_on: %w[6 3E], salvage: 20, track_type: :broad, num: 4 },
          {
            name: '4',
            distance: 4,
            price: 220,
            num: 3,
            variants: [
              { name: '3/5', distance: [{ 'nodes' => %w[city offboard town], 'pay' => 3, 'visit' => 5 }], price: 200 },
            ],
          },
          { name: '5', distance: 5, price: 320, num: 2, events: [{ 'type' => 'close_companies', 'when' => 2 }] },
          { name: '6', distance: 6, price: 420, num: 'unlimited', discount: { '4' => 100, '3/5' => 100 } },
          { name: '3E', distance: 3, multiplier: 2, price: 560, num: 2, available_on: '5' },
        ].freeze

        def game_tiles
          @optional_rules.include?(:scarce_track) ? super.merge('8' => 5, '9' => 5) : super
        end

        def game_end_check_values
          @optional_rules.include?(:short_game) ? super.merge(final_phase: :one_more_full_or_set) : super
        end

        def operating_round(round_num)
          Round::Operating.new(self, [
            Engine::Step::Bankrupt,
            Engine::Step::SpecialTrack,
            Engine::Step::SpecialToken,
            Engine::Step::BuyCompany,
            Engine::Step::Track,
            Engine::Step::Token,
            Engine::Step::Route,
            Engine::Step::Dividend,
            Engine::Step::DiscardTrain,
            Engine::Step::SpecialBuyTrain,
            Engine::Step::BuyTrain,
            [Engine::Step::BuyCompany, { blocks: true }],
          ], round_num: round_num)
        end
      end
    end
  end
end
