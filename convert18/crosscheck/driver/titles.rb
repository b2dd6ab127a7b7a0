# frozen_string_literal: true

module Driver
  # Loads one title and those it builds on, from the checkout or from any other folder.
  class Titles
    def initialize(checkout)
      @home = File.join(checkout, 'lib/engine/game')
      names = Dir.glob('g_*/', base: @home).map { |name| name.chomp('/') }
      @by_module = names.to_h { |name| [name.delete('_'), name] }
    end

    # Changes the process for good, so call it in a fork.
    def load_game_class(folder)
      folder = File.realpath(folder)
      @folders = {}
      gather(folder)
      redirect_requires unless File.dirname(folder) == @home
      namespaces = @folders.values.map { |path| "#{path}.rb" }.select { |file| File.file?(file) }
      require_in_any_order(namespaces + @folders.values.sort.flat_map { |path| ruby_files_under(path) })
      game_class(folder)
    end

    # What `require_relative` in this file would load, were its title in the checkout.
    def resolve(feature, from:)
      name, folder = @folders.find { |_, path| from.start_with?("#{path}/") }
      from = File.join(@home, name, from.delete_prefix(folder)) if folder
      target = File.expand_path(feature, File.dirname(from))
      title, rest = target.delete_prefix("#{@home}/").split('/', 2)
      rest && @folders.key?(title) ? File.join(@folders[title], rest) : target
    end

    private

    def gather(folder)
      @folders[File.basename(folder)] = folder
      mentioned(folder).each do |name|
        next if @folders.key?(name)

        found = [File.dirname(folder), @home].map { |root| File.join(root, name) }.find { |path| File.directory?(path) }
        gather(File.realpath(found)) if found
      end
    end

    # The title folders that this one names, by path or by module.
    def mentioned(folder)
      source = ruby_files_under(folder).map { |file| File.binread(file) }.join("\n")
      modules = source.scan(/\b(G[A-Z0-9]\w+)::/).flatten.uniq - source.scan(/\bmodule (G\w+)/).flatten
      source.scan(%r{\.\./(g_\w+)}).flatten | modules.filter_map { |name| @by_module[name.downcase.delete('_')] }
    end

    def redirect_requires
      titles = self
      Object.define_method(:require_relative) do |feature|
        require titles.resolve(feature, from: caller_locations(1, 1).first.absolute_path)
      end
    end

    # By where it is defined: the engine's own look-up takes any title that sounds alike.
    def game_class(folder)
      namespace = Engine::Game.constants.map { |name| Engine::Game.const_get(name) }.grep(Module).find do |candidate|
        candidate.const_source_location(:Game, false)&.first&.start_with?("#{folder}/")
      end
      namespace ? namespace::Game : raise(LoadError, "#{folder} defines no Game class")
    end
  end
end
