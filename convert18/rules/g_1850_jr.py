"""1850Jr: a port adds half to a route's revenue."""

from collections.abc import Iterable, Sequence

from convert18.kit import Bonus, Operator, Rulebook, State, Stop, Train, routes, trains
from convert18.mechanics.ports import port_bonus

FINGERPRINT = "6d9848c021d84150"


def rules(book: Rulebook) -> None:
    port_bonus(book, _half_again)


def _half_again(game: State, operator: Operator, train: Train, ports: Sequence[Stop]) -> Bonus:
    model = trains.model(game, train)

    def half_in_whole_tens(stops: Iterable[Stop]) -> int:
        return sum([routes.stop_revenue(game, stop, model) for stop in stops]) // 20 * 10

    most = half_in_whole_tens(stop for laid in game.laid.values() for stop in laid.stops)
    return Bonus(most, [port.hex for port in ports], worth=lambda route, paid: half_in_whole_tens(paid))
