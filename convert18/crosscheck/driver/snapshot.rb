# frozen_string_literal: true

module Driver
  # Takes a game's snapshots, and gives each as its difference from the one before.
  class Snapshots
    GROUPS = %i[players corporations tiles].freeze

    def initialize(game)
      @game = game
      @previous = GROUPS.to_h { |group| [group, {}] }
    end

    # The fields that changed. A group holds only its changed members, with null for one that is gone.
    def next_delta
      current = snapshot
      delta = current.reject { |field, value| @previous.key?(field) && @previous[field] == value }
      (GROUPS & delta.keys).each { |group| delta[group] = changed_members(@previous[group], current[group]) }
      @previous = current
      delta
    end

    private

    def changed_members(before, after)
      after.reject { |id, member| before[id] == member }.merge((before.keys - after.keys).to_h { |id| [id, nil] })
    end

    def snapshot
      {
        finished: !!@game.finished,
        round: @game.finished ? nil : round_kind,
        acting: @game.finished ? nil : @game.current_entity&.id&.to_s,
        phase: @game.phase&.name,
        bank: @game.bank.cash,
        players: @game.players.to_h { |player| [player.id.to_s, player_fields(player)] },
        corporations: operators.to_h { |operator| [operator.id.to_s, operator_fields(operator)] },
        tiles: laid_tiles,
      }
    end

    def round_kind
      return 'stock' if @game.round.stock?

      @game.round.operating? ? 'operating' : 'other'
    end

    def player_fields(player)
      { cash: player.cash, worth: worth(player), shares: holdings(player), companies: ids(player.companies) }
    end

    # A score may depend on a choice that opens the game, and has yet to be made.
    def worth(player)
      @game.player_value(player)
    rescue TypeError
      @game.actions.empty? ? player.value : raise
    end

    def holdings(holder)
      holder.shares_by_corporation.each_with_object({}) do |(corporation, shares), held|
        percent = shares.sum(&:percent)
        held[corporation.id.to_s] = percent unless percent.zero? || corporation.closed?
      end
    end

    def operators
      (@game.corporations.select(&:share_price) + @game.minors.select { |minor| minor.owner&.player? }).reject(&:closed?)
    end

    def operator_fields(operator)
      {
        cash: operator.cash,
        owner: operator.owner&.player? ? operator.owner.id.to_s : nil,
        price: operator.share_price&.id,
        # `fetch`, since indexing would add a key and so change the order of the engine's own loops.
        pool: @game.share_pool.shares_by_corporation.fetch(operator, []).sum(&:percent),
        trains: ids(operator.trains),
        tokens: ids(operator.tokens.filter_map { |token| token.hex if token.used }),
        companies: ids(operator.companies),
        loans: operator.loans.size,
      }
    end

    def laid_tiles
      @game.hexes.each_with_object({}) do |hex, laid|
        tile = hex.tile
        laid[hex.id] = "#{tile.name}:#{tile.rotation}" unless tile.preprinted || hex.empty
      end
    end

    def ids(things)
      things.map { |thing| thing.id.to_s }.sort!
    end
  end
end
