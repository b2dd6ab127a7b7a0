"""Small boards for one test, drawn by hand or by lot on the hexes of a bundled title."""

from functools import cache, lru_cache
from itertools import combinations

from convert18 import Corpus
from convert18.engine import board, routes
from convert18.engine.board import stations
from convert18.engine.board.tiles import tile_at
from convert18.engine.routes import claims
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.trains import Allowance, Train, TrainModel
from convert18.title.tile import Tile

# In a row such as D2, D4, D6, edge 4 leads to the next hex and edge 1 to the one before. Edges 2 and 3 lead to row C.
PATCH = ("D6", "D8", "C7", "E7", "C5", "E5", "D4", "C9", "E9", "D10", "B6", "B8", "F6", "F8")
LARGE = ("city", "offboard")


@cache
def _setup():
    return Corpus.bundled()["18Lakes"].setup()


@lru_cache(maxsize=20)
def _blank(rules):
    book = Rulebook(_setup())
    if rules:
        rules(book)
    game = Ruleset(book).printed.copy()
    game.reserved.clear()
    for name, hex in game.rules.hexes.items():
        game.neighbors[hex] = hex.adjacent
        _draw(game, name, "")
    return game


def _draw(game, name, code):
    board.replace_tile(game, game.rules.hexes[name].with_tile(tile_at(Tile.from_code(name, "gray", code), 0), 0))


class Board:
    """A map of blank hexes but for `tiles`, with an operator and a rival. `rules` may change the rulebook."""

    def __init__(self, tiles, rules=None):
        self.game = game = _blank(rules).copy()
        self.operator, self.rival = game.corporations[:2]
        game.operator, self.tiles = self.operator, tiles
        for name, code in tiles.items():
            _draw(game, name, code)

    def laid(self, name):
        return board.tile_on(self.game, name)

    def station(self, name, city=0, owner=None):
        stations.put(self.game, stations.add_token(self.game, owner or self.operator), self.laid(name).cities[city])
        return self

    def train(self, distance, name=None, **traits):
        owned = self.game.trains[self.operator]
        model = TrainModel(name or str(distance), 0, distance, **traits)
        self.game.trains[self.operator] = (*owned, Train(model.name, len(owned), {model.name: model}))
        return self

    def run(self, *ways, nodes=()):
        """Read and price one route for each train, written as "D2 D4, D4 D6"."""
        written = [
            claims.Claim(train, [part.split() for part in way.split(",")], nodes=nodes)
            for train, way in zip(self.game.trains[self.operator], ways, strict=False)
        ]
        return routes.priced(self.game, self.operator, claims.read(self.game, self.operator, written))


def stop(kind, revenue, *edges, traits=""):
    return ";".join([f"{kind}=revenue:{revenue}{traits}", *(f"path=a:{edge},b:_0" for edge in edges)])


def row(*stops):
    """Stops such as ("city", 20) in a line from D2."""
    return {f"D{2 + 2 * at}": stop(kind, revenue, 1, 4) for at, (kind, revenue) in enumerate(stops)}


def express(pay, visit):
    return (Allowance(LARGE, pay, visit), Allowance(("town",), 0, 99))


def plus(cities, towns):
    return (Allowance(("town",), towns, towns), Allowance((*LARGE, "town"), cities, cities))


def random_tile(lot):
    edges = lot.sample(range(6), 6)
    value, other = (10 * lot.randint(0, 6) for _ in range(2))
    match lot.choice(
        ["city"] * 4 + ["plain"] * 5 + ["town", "town", "twin", "junction", "offboard", "lanes", "terminal"]
    ):
        case "city":
            return stop(
                "city", value, *edges[: lot.randint(3, 6)], traits=lot.choice(["", "", ",slots:2", ",groups:G"])
            )
        case "town":
            return stop("town", 10, *edges[: lot.randint(2, 5)], traits=lot.choice(["", ",visit_cost:0", ",loc:1"]))
        case "offboard":
            return stop("offboard", value, *edges[:4], traits=lot.choice(["", ",groups:G"]))
        case "plain":
            return ";".join(f"path=a:{a},b:{b}" for a, b in lot.sample(list(combinations(range(6), 2)), 5))
        case "junction":
            return ";".join(["junction", *(f"path=a:{edge},b:_0" for edge in edges[:4])])
        case "lanes":
            return ";".join([f"city=revenue:{value}", *(f"path=a:{edge},b:_0,lanes:2" for edge in edges[:3])])
        case "terminal":
            return stop("city", value, *edges[:2]) + "".join(f";path=a:{edge},b:_0,terminal:1" for edge in edges[2:4])
        case _:
            paths = [f"path=a:{edge},b:_{at % 2}" for at, edge in enumerate([*edges[:5], edges[0]])]
            inner = ["path=a:_0,b:_1"] * lot.randint(0, 1)
            return ";".join([f"city=revenue:{value}", f"city=revenue:{other}", *paths, *inner])


def random_board(lot, size, rules=None):
    """A tangle of every kind of track, with a station or two and a rival's."""
    tiles = {name: random_tile(lot) for name in PATCH[:size]}
    tiles["D6"] = stop("city", 20, *lot.sample(range(6), lot.randint(2, 5)))
    made = Board(tiles, rules).station("D6")
    others = [name for name in PATCH[1:size] if made.laid(name).cities]
    for name, owner in zip(lot.sample(others, len(others)), (made.rival, made.operator, made.rival), strict=False):
        if lot.random() < 0.6:
            made.station(name, owner=owner)
    return made


def random_loops(lot):
    """Track that only ever leads to more track, so that it is full of loops and forks."""
    blank = Board({})
    tiles = {}
    for name in PATCH[:10]:
        edges = [edge for edge, hex in enumerate(blank.laid(name).hex.adjacent) if hex and hex.id in PATCH[:10]]
        pairs = list(combinations(edges, 2))
        tiles[name] = ";".join(f"path=a:{a},b:{b}" for a, b in lot.sample(pairs, min(len(pairs), lot.randint(2, 4))))
        if lot.random() < 0.2:
            tiles[name] = stop("town", 10, *lot.sample(edges, min(len(edges), 3)))
    return Board({**tiles, "D2": stop("city", 10, 4), "D4": "path=a:1,b:4;path=a:1,b:3;path=a:3,b:5"}).station("D2")
