# frozen_string_literal: true

require 'json'

$LOAD_PATH.unshift(__dir__)
require 'require_all'

module Driver
  module_function

  # All but the titles. Never auto_router.rb: plain Ruby would hand its JavaScript to a shell.
  def load_engine(checkout)
    ENV['ENGINE_LOG_LEVEL'] = '4'
    library = File.join(checkout, 'lib/engine')
    # Older checkouts lack some of these.
    Dir.glob('{debug,deep_freeze,logger}.rb', base: library).each { |name| require File.join(library, name) }
    require File.join(library, 'game/base')
    mixins = Dir.glob('game/*.rb', base: library).grep_v(%r{/g_}).map { |name| File.join(library, name) }
    require_in_any_order(mixins)
  end
end
