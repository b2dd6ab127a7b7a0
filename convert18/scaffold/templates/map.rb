# frozen_string_literal: true

module Engine
  module Game
    module $module
      module Map
        # Letters are rows. Edge 0 is a hex's bottom left, and the edges go clockwise.
        LAYOUT = :pointy

        # The standard tiles, by number, and how many there are of each.
        TILES = {
          # Yellow
          '3' => 1, '4' => 2, '5' => 2, '6' => 3, '7' => 3, '8' => 6, '9' => 6, '57' => 3, '58' => 2,
          # Green
          '14' => 2, '15' => 3, '16' => 1, '19' => 1, '23' => 2, '24' => 2, '25' => 1, '26' => 1, '27' => 1,
          '28' => 1, '29' => 1, '619' => 2,
          # Brown
          '39' => 1, '41' => 1, '42' => 1, '43' => 1, '45' => 1, '46' => 1, '47' => 1, '63' => 2, '70' => 1,
          '611' => 2
        }.freeze

        LOCATION_NAMES = {
          'A5' => 'The Uplands',
          'B4' => 'Northcote',
          'B6' => 'Sheepwash',
          'B8' => 'Eastleigh',
          'C1' => 'The Pass',
          'C5' => 'Midford',
          'C11' => 'The Coast',
          'D4' => 'Westbury',
          'D6' => 'Millbrook',
          'D8' => 'Southwell',
          'E7' => 'The Plains',
        }.freeze

        HEXES = {
          white: {
            %w[A3 A7 B2 B10 C9 D2 D10 E5 E9] => '',
            %w[B4 B8 C5 D4 D8] => 'city=revenue:0',
            %w[B6 D6] => 'town=revenue:0',
            ['C3'] => 'upgrade=cost:60,terrain:mountain',
            ['C7'] => 'upgrade=cost:40,terrain:water',
          },
          red: {
            ['A5'] => 'offboard=revenue:yellow_20|brown_40;path=a:0,b:_0;path=a:4,b:_0;path=a:5,b:_0',
            ['C1'] => 'offboard=revenue:yellow_30|brown_50;path=a:3,b:_0;path=a:4,b:_0;path=a:5,b:_0',
            ['C11'] => 'offboard=revenue:yellow_30|brown_60;path=a:0,b:_0;path=a:1,b:_0;path=a:2,b:_0',
            ['E7'] => 'offboard=revenue:yellow_20|brown_40;path=a:1,b:_0;path=a:2,b:_0;path=a:3,b:_0',
          },
        }.freeze
      end
    end
  end
end
