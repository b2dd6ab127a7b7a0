# frozen_string_literal: true

# Usage: ruby main.rb CHECKOUT
# Reads one JSON job a line. Each job's answers end with a line that says how its fork ended.

answers = $stdout.dup
answers.sync = true
answers.puts %({"ruby": "#{RUBY_VERSION}"}) # before any file whose syntax an old Ruby would reject
$stdout.reopen($stderr) # whatever a title prints must not be taken for an answer

require_relative 'engine'
require_relative 'jobs'
require_relative 'titles'

checkout = File.realpath(ARGV.fetch(0))
Driver.load_engine(checkout)
jobs = Driver::Jobs.new(Driver::Titles.new(checkout), answers)
Process.warmup
answers.puts JSON.generate(done: true)

while (line = $stdin.gets)
  ended, running = IO.pipe
  # A fork for each job, since starting a game changes constants in some titles.
  child = fork do
    jobs.run(**JSON.parse(line, max_nesting: false).transform_keys(&:to_sym))
    exit!(0)
  end
  running.close
  # Input in the middle of a job can only be its end: Python is gone, and a hung fork must not outlive it.
  Process.kill(:KILL, child) if IO.select([ended, $stdin]).first == [$stdin]
  ended.close
  status = Process.wait2(child).last
  answers.puts JSON.generate(done: status.success? || false, status: status.to_s.sub(/\Apid \d+ /, ''))
end
