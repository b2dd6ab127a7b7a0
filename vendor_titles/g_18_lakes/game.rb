# frozen_string_literal: true

require_relative 'entities'
require_relative 'map'
require_relative 'meta'
require_relative '../base'

module Engine
  module Game
    module G18Lakes
      class Game < Game::Base
        include_meta(G18Lakes::Meta)
        include Entities
        include Map

        CURRENCY_FORMAT_STR = '£%s'
        BANK_CASH = 7_000
        STARTING_CASH = { 2 => 900, 3 => 620, 4 => 480, 5 => 400 }.freeze
        CERT_LIMIT = { 2 => 22, 3 => 16, 4 => 13, 5 => 11 }.freeze

        CAPITALIZATION = :full
        SELL_AFTER = :first
        SELL_BUY_ORDER = :sell_buy_sell
        SELL_MOVEMENT = :down_share
        MUST_BUY_TRAIN = :route
        EBUY_FROM_OTHERS = :value
        TILE_RESERVATION_BLOCKS_OTHERS = :always
        GAME_END_CHECK = { bankrupt: :immediate, stock_market: :current_or, bank: :full_or }.freeze

        MARKET = [
          %w[64 72 80 90 100p 112 125 140 158 178 200 225 255 290 330e],
          %w[56y 64 72 80 90p 100 112 125 140 158 178 200 225],
          %w[48y 56y 64 72 80p 90 100 112 125 140],
          %w[40o 48y 56y 64 72p 80 90 100],
          %w[30b 40o 48y 56y 64p 72 80],
          %w[20b 30b 40o 48y 56y 64],
          ['', '20b', '30b', '40o', '48y'],
          ['', '', '20b', '30b', '40o'],
        ].freeze

        TRADING = %w[can_buy_companies can_buy_companies_from_other_players].freeze

        PHASES = [
          { name: '2', train_limit: 4, tiles: [:yellow], operating_rounds: 1 },
          { name: '3', on: '3', train_limit: 4, tiles: %i[yellow green], operating_rounds: 2, status: TRADING },
          { name: '4', on: '4', train_limit: 3, tiles: %i[yellow green], operating_rounds: 2, status: TRADING },
          { name: '5', on: '5', train_limit: 2, tiles: %i[yellow green brown], operating_rounds: 3 },
          { name: '6', on: '6', train_limit: 2, tiles: %i[yellow green brown], operating_rounds: 3 },
          { name: 'D', on: 'D', train_limit: 2, tiles: %i[yellow green brown], operating_rounds: 3 },
        ].freeze

        TRAINS = [
          { name: '2', distance: 2, price: 80, rusts_on: '4', num: 5 },
          { name: '3', distance: 3, price: 160, rusts_on: '6', num: 4 },
          { name: '4', distance: 4, price: 260, rusts_on: 'D', num: 3 },
          { name: '5', distance: 5, price: 380, num: 2, events: [{ 'type' => 'close_companies' }] },
          { name: '6', distance: 6, price: 480, num: 2 },
          {
            name: 'D',
            distance: 999,
            price: 680,
            num: 'unlimited',
            available_on: '6',
            discount: { '4' => 180, '5' => 180, '6' => 180 },
          },
        ].freeze

        def num_trains(train)
          train[:name] == '4' && @optional_rules.include?(:extra_4_train) ? train[:num] + 1 : super
        end

        def optional_hexes
          return game_hexes unless @optional_rules.include?(:causeway)

          game_hexes.merge(
            white: game_hexes[:white].merge(['E11'] => 'upgrade=cost:100,terrain:water'),
            blue: { ['C7'] => '' },
          )
        end

        def operating_round(round_num)
          Round::Operating.new(self, [
            Engine::Step::Bankrupt,
            Engine::Step::Exchange,
            Engine::Step::SpecialTrack,
            Engine::Step::SpecialToken,
            Engine::Step::BuyCompany,
            Engine::Step::HomeToken,
            Engine::Step::Track,
            Engine::Step::Token,
            Engine::Step::Route,
            Engine::Step::Dividend,
            Engine::Step::DiscardTrain,
            Engine::Step::BuyTrain,
            [Engine::Step::BuyCompany, { blocks: true }],
          ], round_num: round_num)
        end
      end
    end
  end
end
