# frozen_string_literal: true

require_relative 'entities'
require_relative 'map'
require_relative 'meta'
require_relative '../base'

module Engine
  module Game
    module $module
      class Game < Game::Base
        include_meta($module::Meta)
        include Entities
        include Map

        BANK_CASH = 4_000
        # By the number of players.
        STARTING_CASH = { 2 => 630, 3 => 420, 4 => 315 }.freeze
        CERT_LIMIT = { 2 => 18, 3 => 13, 4 => 10 }.freeze

        GAME_END_CHECK = { bankrupt: :immediate, bank: :full_or }.freeze

        # A corporation may start at a price with p. Shares at a price with y do not count towards CERT_LIMIT.
        MARKET = [
          %w[60 70 80 90p 100 115 130 150 170 195 220 250],
          %w[50y 60 70 80p 90 100 115 130 150],
          %w[40y 50y 60 70p 80 90 100],
          %w[30y 40y 50y 60p 70],
          %w[20y 30y 40y 50y],
        ].freeze

        # A phase begins when the first train named by `on` is bought.
        PHASES = [
          { name: '2', train_limit: 4, tiles: [:yellow], operating_rounds: 1 },
          {
            name: '3',
            on: '3',
            train_limit: 3,
            tiles: %i[yellow green],
            operating_rounds: 2,
            status: ['can_buy_companies'],
          },
          {
            name: '4',
            on: '4',
            train_limit: 3,
            tiles: %i[yellow green],
            operating_rounds: 2,
            status: ['can_buy_companies'],
          },
          { name: '5', on: '5', train_limit: 2, tiles: %i[yellow green brown], operating_rounds: 2 },
          { name: '6', on: '6', train_limit: 2, tiles: %i[yellow green brown], operating_rounds: 3 },
        ].freeze

        TRAINS = [
          { name: '2', distance: 2, price: 80, rusts_on: '4', num: 4 },
          { name: '3', distance: 3, price: 160, rusts_on: '6', num: 3 },
          { name: '4', distance: 4, price: 250, num: 2 },
          { name: '5', distance: 5, price: 350, num: 1, events: [{ 'type' => 'close_companies' }] },
          { name: '6', distance: 6, price: 450, num: 'unlimited' },
        ].freeze
      end
    end
  end
end
