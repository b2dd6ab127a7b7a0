# frozen_string_literal: true

module Driver
  # A title's set-up form: what the engine has built by the time it calls `setup_preround`.
  class Setup
    # Ends the construction of a game there.
    module StopWhenBuilt
      def setup_preround = throw(:built, self)
    end

    # Notes that the set-up depends on the seed.
    module NoteLots
      attr_reader :drew_lots

      def rand = super.tap { @drew_lots = true }
    end

    # Changes the title's constants and class for good, so call it in a fork.
    def initialize(game_class, players:, optional_rules:, seed:)
      game_class.prepend(StopWhenBuilt, NoteLots)
      names = (1..players).to_h { |seat| [seat, "Player #{seat}"] }
      # Older checkouts take the seed only from the id, and check no rules.
      @game = catch(:built) { game_class.new(names, optional_rules:, id: seed) }
      @game.check_optional_rules! if @game.respond_to?(:check_optional_rules!)
    end

    def drew_lots?
      @game.drew_lots
    end

    def sections
      Constants.plain({ trains:, phases:, market:, tiles:, hexes:, game_end:, money:, companies:, corporations: })
    end

    private

    def trains
      @game.depot.trains.group_by(&:sym).map do |name, copies|
        train = copies.first
        {
          name:,
          count: count(copies),
          price: train.price,
          distance: train.distance,
          rusts_on: Array(train.rusts_on),
          obsolete_on: Array(train.obsolete_on),
          available_on: train.available_on,
          variants: train.variants.keys - [name],
          events: copies.flat_map(&:events).map { |event| event['type'] },
        }
      end
    end

    # Older checkouts have no unlimited trains.
    def count(copies)
      copies.any? { |copy| copy.respond_to?(:unlimited) && copy.unlimited } ? 'unlimited' : copies.size
    end

    def phases
      (@game.phase&.phases || []).map do |phase|
        {
          name: phase[:name],
          on: Array(phase[:on]),
          train_limit: phase[:train_limit],
          tiles: Array(phase[:tiles]),
          operating_rounds: phase[:operating_rounds],
          status: Array(phase[:status]),
        }
      end
    end

    def market
      @game.stock_market.market.map { |row| row.map { |cell| cell && [cell.price, *cell.types] } }
    end

    def tiles
      @game.tiles.group_by(&:name).transform_values do |copies|
        tile_fields(copies.first).merge(count: count(copies))
      end
    end

    def hexes
      printed = @game.hexes.reject(&:empty)
      by_position = printed.to_h { |hex| [[hex.x, hex.y], hex.id] }
      printed.to_h do |hex|
        steps = Engine::Hex::DIRECTIONS[hex.layout].sort_by(&:last).map(&:first)
        [hex.id, tile_fields(hex.tile).merge(adjacent: steps.map { |dx, dy| by_position[[hex.x + dx, hex.y + dy]] })]
      end
    end

    def tile_fields(tile)
      stops = tile.parts.grep(Engine::Part::RevenueCenter)
      {
        color: tile.color,
        stops: stops.map { |stop| stop_fields(stop) },
        paths: tile.paths.map { |path| path_text(path, stops) }.sort,
        labels: tile.labels.map(&:to_s),
        cost: tile.upgrades.sum(&:cost),
        impassable: tile.borders.select { |border| border.type == :impassable }.map(&:edge).sort,
      }
    end

    def stop_fields(stop)
      {
        kind: stop.class.name.split('::').last.downcase,
        revenue: stop.revenue_to_render.is_a?(Hash) ? stop.revenue : stop.revenue.values.first,
        slots: stop.is_a?(Engine::Part::City) ? stop.normal_slots : 0,
      }
    end

    def path_text(path, stops)
      ends = [path.a, path.b].zip(path.lanes).map do |part, (width, lane)|
        next 'j' if part.junction?
        next "_#{stops.index { |stop| stop.equal?(part) }}" unless part.edge?

        width > 1 ? "#{part.num % 6}:#{lane}/#{width}" : (part.num % 6).to_s
      end
      [ends.sort.join('-'), *(path.track unless path.track == :broad)].join(' ')
    end

    def game_end
      @game.send(:game_end_check_values)
    end

    def money
      cash = @game.players.map(&:cash)
      { bank: @game.bank.cash + cash.sum, players: cash, cert_limit: @game.instance_variable_get(:@cert_limit) }
    end

    def companies
      @game.companies.to_h { |company| [company.id, { value: company.value, revenue: company.revenue }] }
    end

    def corporations
      (@game.corporations + @game.minors).to_h do |operator|
        [operator.id, { tokens: operator.tokens.map(&:price), homes: Array(operator.coordinates) }]
      end
    end
  end
end
