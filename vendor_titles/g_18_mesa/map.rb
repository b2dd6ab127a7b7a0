# frozen_string_literal: true

module Engine
  module Game
    module G18Mesa
      module Map
        LAYOUT = :flat

        TILES = {
          # Yellow
          '3' => 2, '4' => 2, '5' => 2, '6' => 3, '7' => 3, '8' => 'unlimited', '9' => 'unlimited', '57' => 3, '58' => 2,
          'MS1' => {
            'count' => 1,
            'color' => 'yellow',
            'code' => 'city=revenue:30;path=a:0,b:_0;path=a:2,b:_0;path=a:4,b:_0;label=M',
          },
          # Green
          '14' => 2, '15' => 3, '80' => 2, '81' => 2, '82' => 3, '83' => 3, '141' => 1, '142' => 1, '143' => 1,
          '144' => 1, '619' => 2,
          'MS2' => {
            'count' => 1,
            'color' => 'green',
            'code' => 'city=revenue:50,slots:2;path=a:0,b:_0;path=a:2,b:_0;path=a:3,b:_0;path=a:4,b:_0;label=M',
          },
          # Brown
          '63' => 2, '145' => 1, '146' => 1, '147' => 1, '544' => 2, '545' => 2, '546' => 2, '611' => 3,
          'MS3' => {
            'count' => 1,
            'color' => 'brown',
            'code' => 'city=revenue:70,slots:3;path=a:0,b:_0;path=a:1,b:_0;path=a:2,b:_0;path=a:3,b:_0;' \
                      'path=a:4,b:_0;label=M',
          },
          # Gray
          '60' => 1, '513' => 1,
          'MS4' => {
            'count' => 1,
            'color' => 'gray',
            'code' => 'city=revenue:90,slots:3;path=a:0,b:_0;path=a:1,b:_0;path=a:2,b:_0;path=a:3,b:_0;' \
                      'path=a:4,b:_0;path=a:5,b:_0;label=M',
          }
        }.freeze

        LOCATION_NAMES = {
          'A2' => 'Salt Flats',
          'A8' => 'Far Coast',
          'B3' => 'Ochre Wells',
          'B9' => 'Tumbledown',
          'C6' => 'Dry Fork',
          'C12' => 'Lizard Rock',
          'D1' => 'Snowcap Pass',
          'D7' => 'Mesa Alta',
          'D11' => 'Yucca Bend',
          'D13' => 'Borderlands',
          'E2' => 'Pinyon Gap',
          'E4' => 'Vulture Butte',
          'F1' => 'Verdigris Mine',
          'F5' => 'Copperhead',
          'F9' => 'Sagebrush',
          'G2' => 'Deep Shaft',
          'G6' => 'Last Drop',
          'G10' => 'Great Prairie',
        }.freeze

        HEXES = {
          white: {
            %w[A4 B1 B5 B7 B11 C2 C10 D3 D9 E6 E10 E12 F11 G4] => '',
            %w[B3 B9 D11 F5 F9] => 'city=revenue:0',
            ['D7'] => 'city=revenue:0;label=M;upgrade=cost:20,terrain:mountain',
            %w[C12 E2 G6] => 'town=revenue:0',
            ['C6'] => 'town=revenue:0,boom:1;upgrade=cost:20,terrain:desert',
            %w[A6 C4 C8] => 'upgrade=cost:20,terrain:desert',
            %w[D5 F3] => 'upgrade=cost:60,terrain:mountain',
            ['E8'] => 'upgrade=cost:60,terrain:mountain;border=edge:4,type:impassable,color:brown',
            ['F7'] => 'border=edge:1,type:impassable,color:brown',
          },
          green: {
            ['E4'] => 'city=revenue:30,slots:2;path=a:0,b:_0;path=a:2,b:_0;path=a:3,b:_0;path=a:5,b:_0',
          },
          gray: {
            ['F1'] => 'town=revenue:20;path=a:0,b:_0;path=a:1,b:_0;path=a:5,b:_0,track:narrow;icon=image:mine',
            ['G8'] => 'path=a:1,b:3;path=a:0,b:2',
          },
          red: {
            ['A2'] => 'offboard=revenue:yellow_20|green_30|brown_40|gray_50;path=a:0,b:_0;path=a:4,b:_0;path=a:5,b:_0',
            ['A8'] => 'offboard=revenue:yellow_30|green_40|brown_60|gray_80,groups:Coast;path=a:3,b:_0;' \
                      'path=a:4,b:_0;path=a:5,b:_0;border=edge:0',
            ['A10'] => 'offboard=revenue:yellow_30|green_40|brown_60|gray_80,groups:Coast,hide:1;path=a:4,b:_0;' \
                       'path=a:5,b:_0;border=edge:3',
            ['D1'] => 'offboard=revenue:yellow_20|brown_50;path=a:0,b:_0;path=a:1,b:_0;path=a:5,b:_0',
            ['D13'] => 'city=revenue:yellow_20|green_30|brown_50|gray_60;path=a:2,b:_0,terminal:1;' \
                       'path=a:3,b:_0,terminal:1;path=a:4,b:_0,terminal:1',
            ['G2'] => 'offboard=revenue:yellow_40|brown_20;path=a:2,b:_0,track:narrow',
            ['G10'] => 'offboard=revenue:yellow_30|green_40|brown_50|gray_70;path=a:1,b:_0;path=a:2,b:_0;path=a:3,b:_0',
          },
        }.freeze
      end
    end
  end
end
