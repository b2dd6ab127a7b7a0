# frozen_string_literal: true

module Driver
  # Feeds a game file to the engine, one counted action at a time.
  class Replay
    # The engine would keep an error to itself and go on to the automatic actions.
    module RaiseAtOnce
      def rescue_exception(error, _action) = raise(error)
    end

    CannotPrice = Class.new(StandardError)

    # `trust` loads as the site does, which skips checks.
    def initialize(game_class, record, trust: false)
      @game_class = game_class
      @game_class.prepend(RaiseAtOnce)
      @record = record
      @trust = trust
    end

    def new_game
      settings = @record['settings'] || {}
      known = Engine::Game::Base.instance_method(:initialize).parameters.map(&:last) # older checkouts take fewer
      options = {
        id: known.include?(:seed) ? @record['id'] : settings['seed'],
        seed: settings['seed'],
        optional_rules: settings['optional_rules'] || [],
        use_engine_v2: settings['use_engine_v2'],
        strict: !@trust,
      }
      game = @game_class.new(names, **options.slice(*known))
      game.instance_variable_set(:@loading, @trust)
      game
    end

    # Each action that is left once undo and redo are resolved, with its index in the file.
    def counted_actions
      @counted_actions ||= @game_class.filtered_actions(@record['actions'] || []).first.each_with_index.select(&:first)
    end

    def apply(game, action, as_recorded: @trust)
      game.process_action(as_recorded || !action['routes'] ? action : priced(game, action))
      game.maybe_raise! if game.respond_to?(:maybe_raise!) # older checkouts do not ask RaiseAtOnce
      game.raw_actions.last['id'] = action['id'] if action['id']
    end

    def play(count = counted_actions.size)
      game = new_game
      counted_actions.first(count).each { |action, _| apply(game, action) }
      game
    end

    private

    # Raises CannotPrice, before the game has taken the run, unless the rules are what refuses it.
    def priced(game, action)
      run = Engine::Action::Base.action_from_h(action, game)
      Browser.assemble_trains(game, run)
      Browser.couple_cars(game, run)
      begin
        run.args_to_h
      rescue StandardError => e
        retry if e.is_a?(Engine::GameError) && Browser.join_without_token(game, run)

        has_track = action['routes'].none? { |route| Array(route['connections']).empty? }
        raise if has_track && e.is_a?(Engine::GameError)

        raise CannotPrice
      end
      run
    end

    def names
      players = @record['players']
      players.is_a?(Array) ? players.to_h { |player| [player['id'] || player['name'], player['name']] } : players.dup
    end
  end
end
