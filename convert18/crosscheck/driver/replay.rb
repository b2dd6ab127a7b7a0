# frozen_string_literal: true

module Driver
  # Feeds a game file to the engine, one counted action at a time.
  class Replay
    # The engine would keep an error to itself and go on to the automatic actions.
    module RaiseAtOnce
      def rescue_exception(error, _action) = raise(error)
    end

    # `trust` loads as the site does, which skips checks.
    def initialize(game_class, record, trust: false)
      @game_class = game_class
      @game_class.prepend(RaiseAtOnce)
      @record = record
      @trust = trust
    end

    def new_game
      settings = @record['settings'] || {}
      game = @game_class.new(
        names,
        id: @record['id'],
        seed: settings['seed'],
        optional_rules: settings['optional_rules'] || [],
        use_engine_v2: settings['use_engine_v2'],
        strict: !@trust,
      )
      game.instance_variable_set(:@loading, @trust)
      game
    end

    # Each action that is left once undo and redo are resolved, with its index in the file.
    def counted_actions
      @counted_actions ||= @game_class.filtered_actions(@record['actions'] || []).first.each_with_index.select(&:first)
    end

    def apply(game, action)
      game.process_action(action)
      game.raw_actions.last['id'] = action['id'] if action['id']
    end

    def play(count = counted_actions.size)
      game = new_game
      counted_actions.first(count).each { |action, _| apply(game, action) }
      game
    end

    private

    def names
      players = @record['players']
      players.is_a?(Array) ? players.to_h { |player| [player['id'] || player['name'], player['name']] } : players.dup
    end
  end
end
