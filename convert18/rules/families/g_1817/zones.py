"""The two zones at the foot of the stock market, from which a corporation is sold whatever its president wants."""

from convert18.kit import Bundle, Operator, State, market
from convert18.mechanics import short_selling

ACQUISITION = "acquisition"
LIQUIDATION = "liquidation"
_ZONES = (ACQUISITION, LIQUIDATION)


def zone(game: State, corporation: Operator) -> str | None:
    """The zone that a corporation is in, if any."""
    cell = game.price.get(corporation)
    return cell.type if cell and cell.type in _ZONES else None


def trade_objection(game: State, bundle: Bundle) -> str | None:
    """Why certificates cannot be bought or sold, whoever asks."""
    if name := zone(game, bundle.corporation):
        return f"shares in the {name} zone cannot be traded"
    return short_selling.trade_objection(bundle)


def liquidate(game: State, corporation: Operator, reason: str) -> None:
    if zone(game, corporation) != LIQUIDATION:
        game.note("{} {} and goes into liquidation", corporation, reason)
        market.move_to(game, corporation, game.rules.market.of_type(LIQUIDATION)[0])
