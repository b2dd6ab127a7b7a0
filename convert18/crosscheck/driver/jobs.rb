# frozen_string_literal: true

require_relative 'browser'
require_relative 'constants'
require_relative 'replay'
require_relative 'setup'
require_relative 'snapshot'

module Driver
  # What Python may ask about one title. Each job runs in a fork, and answers with lines of JSON.
  class Jobs
    BACKTRACE_LINES = 5
    SEEDS = [1, 2, 3, 987_654_321, 123_456_789, 55_555, 7_777_777, 2_024].freeze

    def initialize(titles, answers)
      @titles = titles
      @answers = answers
    end

    def run(job:, title:, **arguments)
      @game_class = @titles.load_game_class(title)
      send(job, **arguments)
    rescue StandardError, ScriptError, SystemStackError => e
      answer(error: describe(e))
    end

    private

    def constants
      answer(values: Constants.of(@game_class), own: Constants.own_names(@game_class))
    end

    def setups(cases:)
      cases.each do |players, optional_rules|
        first = setup(players, optional_rules, SEEDS.first)
        others = first['drew_lots'] ? SEEDS.drop(1).map { |seed| setup(players, optional_rules, seed) } : []
        random = first['sections']&.keys&.select do |name|
          others.any? { |other| other.dig('sections', name) != first['sections'][name] }
        end
        answer(**first, random:)
      end
    end

    def setup(players, optional_rules, seed)
      in_fork do
        built = Setup.new(@game_class, players:, optional_rules:, seed:)
        { sections: built.sections, drew_lots: built.drew_lots? }
      rescue StandardError => e
        { failure: describe(e) }
      end
    end

    # Announces each action before it is applied, so that a refusal, a crash or a hang has a place.
    # `recorded` has the same actions with their revenues, to go on with where a run cannot be priced.
    def replay(record:, trust:, recorded: [])
      Browser.install
      replay = Replay.new(@game_class, record, trust:)
      game = replay.new_game
      snapshots = Snapshots.new(game)
      replay.counted_actions.each do |action, index|
        answer(delta: snapshots.next_delta, next: index)
        replay.apply(game, action)
      rescue Replay::CannotPrice => e
        raise e.cause unless recorded[index]&.fetch('routes')&.all? { |route| route['revenue'] }

        answer(unpriced: describe(e.cause))
        replay.apply(game, recorded[index], as_recorded: true)
      end
      last = game.actions.last
      revenues = last.routes.map(&:revenue) if last.is_a?(Engine::Action::RunRoutes)
      answer(delta: snapshots.next_delta, result: (scores(game) if game.finished), revenues:)
    end

    # Older checkouts key them by name.
    def scores(game)
      ids = game.players.to_h { |player| [player.name, player.id] }
      (game.result.keys - ids.values).empty? ? game.result : game.result.transform_keys(ids)
    end

    def time_replays(records:, yjit:, repeats:)
      replays = records.map { |record| Replay.new(@game_class, record) }
      Browser.install unless plain_ruby_plays?(replays) # it slows the engine, which would flatter us
      measure(yjit, repeats) { replays.each(&:play) }
    end

    def plain_ruby_plays?(replays)
      replays.each(&:play)
    rescue StandardError
      false
    end

    def time_clone(record:, after:, yjit:, repeats:)
      game = Replay.new(@game_class, record).play(after)
      measure(yjit, repeats) { game.clone(game.raw_actions) }
    end

    def measure(yjit, repeats)
      RubyVM::YJIT.enable if yjit
      repeats.times do
        started = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
        yield
        answer(seconds: Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - started)
      end
    end

    def in_fork
      IO.popen('-') do |child|
        next JSON.parse(child.read) if child

        GC.disable # it would copy every shared page, for a process that is about to end
        $stdout.write(JSON.generate(yield))
        $stdout.flush
        exit!(0)
      end
    end

    def describe(error)
      frames = (error.backtrace || []).reject { |frame| frame.start_with?(__dir__) }
      {
        kind: error.class.name,
        message: error.message.dup.force_encoding('UTF-8').scrub,
        backtrace: frames.first(BACKTRACE_LINES),
        refusal: error.class.ancestors.map(&:name).intersect?(%w[Engine::GameError Engine::OptionError]),
      }
    end

    def answer(**fields)
      @answers.write("#{JSON.generate(fields)}\n")
    end
  end
end
