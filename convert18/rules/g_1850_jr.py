"""1850Jr: a port adds half to a route's revenue."""

from collections.abc import Iterable, Sequence

from convert18.engine import routes, trains
from convert18.engine.entities import Operator
from convert18.engine.routes import Bonus
from convert18.engine.rulebook import Rulebook
from convert18.engine.sites import Stop
from convert18.engine.state import State
from convert18.engine.trains import Train
from convert18.mechanics.ports import port_bonus

FINGERPRINT = "6d9848c021d84150"


def rules(book: Rulebook) -> None:
    port_bonus(book, _half_again)


def _half_again(game: State, operator: Operator, train: Train, ports: Sequence[Stop]) -> Bonus:
    model = trains.model(game, train)

    def half_in_whole_tens(stops: Iterable[Stop]) -> int:
        return sum([routes.stop_revenue(game, stop, model) for stop in stops]) // 20 * 10

    most = half_in_whole_tens(stop for site in game.sites.values() for stop in site.stops)
    return Bonus(most, [port.hex for port in ports], worth=lambda route, paid: half_in_whole_tens(paid))
