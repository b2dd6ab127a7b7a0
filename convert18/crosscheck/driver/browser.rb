# frozen_string_literal: true

module Driver
  # Prices routes as a player's browser does. Only browsers price them, running the engine as JavaScript, where a symbol
  # is a string, a call takes any number of arguments and no method is private. Nothing else is forgiven, since the
  # site's server runs all the rest in plain Ruby.
  module Browser
    NOT_GIVEN = Object.new.freeze

    # A string hands its comparison to anything that has `to_str`, so String itself can stay fast.
    module SymbolAsString
      def ==(other) = equal?(other) || ($pricing && other.is_a?(String) ? name == other : false)
      alias === ==
      def to_str = name
    end

    # `[]` and `dig` ask for `default` only when they miss, so a hit costs nothing.
    module EitherKey
      def default(key = NOT_GIVEN)
        return super() if NOT_GIVEN.equal?(key)

        return super unless $pricing && (twin = Browser.twin(key)) && exact_key?(twin)

        extend(EitherKeyWritten) unless frozen?
        self[twin]
      end

      def fetch(key, ...) = super($pricing ? stored_key(key) : key, ...)
      def key?(key) = super($pricing ? stored_key(key) : key)
      alias include? key?

      private

      def stored_key(key) = !exact_key?(key) && (twin = Browser.twin(key)) && exact_key?(twin) ? twin : key
    end

    # Only for a hash that has been read by the other form of a key, since it would slow all the rest.
    module EitherKeyWritten
      def []=(key, value)
        super($pricing ? stored_key(key) : key, value)
      end
    end

    # These match items by their hashes, which `==` has no say in.
    module EitherItem
      def -(other) = super($pricing ? Browser.with_twins(other) : other)
      def &(other) = super($pricing ? Browser.with_twins(other) : other)
      def intersect?(other) = super($pricing ? Browser.with_twins(other) : other)
    end

    # Pricing can be repeated, as browsers do at every click. So a method is mended only once it has failed.
    module Pricing
      %i[revenue revenue_str subsidy].each do |name|
        define_method(name) do |*arguments, **options|
          outer = $pricing
          $pricing = true
          super(*arguments, **options)
        rescue ArgumentError, NoMethodError => e
          Browser.mend(e) ? retry : raise
        ensure
          $pricing = outer
        end
      end
    end

    class << self
      def install
        Hash.alias_method(:exact_key?, :key?)
        Hash.prepend(EitherKey)
        Array.prepend(EitherItem)
        Symbol.prepend(SymbolAsString)
        Engine::Route.prepend(Pricing)
      end

      # The same name in its other form.
      def twin(name) = name.is_a?(Symbol) ? name.name : (name.to_sym if name.is_a?(String))
      def with_twins(items) = items + items.filter_map { |item| twin(item) }

      # Ready a run for pricing as the route picker does, where players make up their trains in it.
      def assemble_trains(game, run)
        game.update_route_trains(run.entity, run.routes) if game.active_step.respond_to?(:variable_trains?) &&
                                                            game.respond_to?(:update_route_trains)
        run.routes.each { |route| game.use_pool_diesel(route.train, run.entity) } if game.respond_to?(:use_pool_diesel)
      end

      # Reading a route of two stops, the engine looks only for track from a token. The route picker does not.
      def join_without_token(game, run)
        run.routes.count do |route|
          written = route.instance_variable_get(:@connection_hexes)
          next unless written&.one? && route.connection_data.empty?

          chain = route.send(:find_matching_chains, written.first).find do |each|
            each[:nodes].none? { |node| game.city_tokened_by?(node, route.corporation) }
          end
          next unless chain

          route.clear_cache!
          route.connection_data << { left: chain[:nodes].first, right: chain[:nodes].last, chain: }
        end.positive?
      end

      # A car that needs no token goes to the stop that was clicked. Reading a file, Ruby looks for a token there.
      def couple_cars(game, run)
        cars, trains = run.routes.partition do |route|
          next unless route.train.respond_to?(:requires_token) # older checkouts have no such cars

          !route.train.requires_token && route.instance_variable_get(:@connection_hexes)&.flatten&.first == 'local'
        end
        cars.each do |car|
          stops = game.hex_by_id(car.instance_variable_get(:@connection_hexes).flatten.last).tile.nodes
          car.instance_variable_set(:@connection_data, [])
          car.send(:add_single_node_connection, (stops & trains.flat_map(&:visited_stops)).first || stops.first)
        end
      end

      def mend(error)
        case error.message
        when /\A(private|protected) method/ then error.receiver.class.send(:public, error.name)
        when /\Awrong number of arguments/ then take_any_count(error.backtrace_locations.first)
        end
      end

      private

      # Nothing, once that method has been mended.
      def method_at(place)
        name = place.base_label
        owners = ObjectSpace.each_object(Module).select do |owner|
          owner.method_defined?(name, false) || owner.private_method_defined?(name, false)
        end
        owners.map { |owner| owner.instance_method(name) }.find { |found| found.source_location == [place.path, place.lineno] }
      end

      def take_any_count(place)
        return unless (original = method_at(place))

        kinds = original.parameters.map(&:first)
        least = kinds.count(:req)
        most = least + kinds.count(:opt) unless kinds.include?(:rest)
        has_options = kinds.intersect?(%i[key keyreq keyrest])
        original.owner.define_method(original.name) do |*arguments, **options, &block|
          arguments << options unless has_options || options.empty?
          arguments.fill(nil, arguments.size...least)
          original.bind_call(self, *arguments[...most], **(has_options ? options : {}), &block)
        end
      end
    end
  end
end
