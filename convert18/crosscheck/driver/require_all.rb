# frozen_string_literal: true

# Stands in for the one gem that the engine needs.
module Kernel
  private

  def require_rel(folder)
    caller_folder = File.dirname(caller_locations(1, 1).first.absolute_path)
    require_in_any_order(ruby_files_under(File.expand_path(folder, caller_folder)))
  end

  def ruby_files_under(folder)
    Dir.glob('**/*.rb', base: folder).map { |name| File.join(folder, name) }.sort
  end

  # The engine's files use constants of files that they never require, so one that fails is tried again later.
  def require_in_any_order(files)
    until files.empty?
      failures = files.filter_map do |file|
        require file
        nil
      rescue NameError => e
        [file, e]
      end
      raise failures.first.last if failures.size == files.size

      files = failures.map(&:first)
    end
  end
end
