"""The bond railway has no president and no trains. It pays its share price each round, and its stations block."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bundle,
    BuyTrain,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    PlaceToken,
    Rulebook,
    State,
    Step,
    TokenStep,
    TrackStep,
    Work,
    buying,
    certificates,
    construction,
    depot,
    operators,
    override,
    payouts,
    routes,
    standard,
    stations,
    trading,
)
from convert18.mechanics import nationals
from convert18.rules.families.g_1837 import shares

_BOND = "bond_railway"  # The type on its charter.
_PRICE, _ROW = 50, 6
_LAST_OF = {"4": "5", "5": "6"}  # The trains whose last copy earns a station, each with the train that then follows.
_VIENNA = "W"  # Its label.

_OWED = GameVar[frozenset[str]](frozenset())  # The occasions for which a station must be placed now.
_USED = GameVar[frozenset[str]](frozenset())  # Each comes once.


def bond_railway(book: Rulebook) -> None:
    book.set(sold_shares_destination="bank")
    for step in (TrackStep, TokenStep):
        book.round("operating").only_if(step, lambda game, entity: not _is_bond(game, entity))
    book.adjust(buying.buys_trains, lambda game, operator, usual: usual and not _is_bond(game, operator))
    book.replace(payouts.settle, _pay_share_price)
    book.adjust(certificates.bundles, _whole_certificates)
    book.replace(trading.gain_objection, _no_limit_from_the_market)
    book.after_taking(BuyTrain, _note_last_train)
    book.after(construction.after_lay, _note_brown_vienna)


def issue(game: State, regional: Corporation) -> None:
    """All its shares start in the market, where they earn it nothing."""
    operators.amend(game, regional, type=_BOND, capitalization="none")
    certificates.hand_over(game, certificates.in_ipo(game, regional), regional, POOL)
    shares.open_at(game, regional, _PRICE, _ROW)
    nationals.float_with(game, regional, 0)
    for token in game.tokens[regional]:
        stations.reprice(game, token, 0)


def _is_bond(game: State, entity: Entity) -> bool:
    return isinstance(entity, Operator) and game.charter[entity].type == _BOND


def _pay_share_price(game: State, operator: Operator, kind: str) -> None:
    if _is_bond(game, operator):
        routes.TAKINGS[game], kind = routes.Takings(extra_revenue=game.price[operator].price), "payout"
    standard(payouts.settle)(game, operator, kind)


def _whole_certificates(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    """Its 20% certificate is sold whole, with any number of the others."""
    if not _is_bond(game, corporation):
        return usual
    certs = certificates.held(game, holder, corporation)
    singles, double = [cert for cert in certs if not cert.president], [cert for cert in certs if cert.president]
    choices = [
        singles[:count] + rest for count in range(len(singles) + 1) for rest in ([[], double] if double else [[]])
    ]
    return sorted((Bundle.of(holder, *choice) for choice in choices if choice), key=lambda bundle: bundle.percent)


def _no_limit_from_the_market(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool) -> str | None:
    """After the first stock round, a player may pass the limit on one corporation with shares from the market."""
    unlimited = bundle.holder is POOL and game.round.name == "stock"
    if unlimited and certificates.certificate_count(game, buyer) < certificates.certificate_limit(game, buyer):
        return None
    return standard(trading.gain_objection)(game, buyer, bundle, by_exchange)


def _note_last_train(game: State, action: BuyTrain) -> None:
    if _LAST_OF.get(action.train.symbol) == depot.on_offer(game)[0].symbol:
        _OWED[game] |= {"train"} - _USED[game]


def _note_brown_vienna(game: State, work: Work) -> None:
    if (work.tile.label, work.tile.color) == (_VIENNA, "brown"):
        _OWED[game] |= {"vienna"} - _USED[game]


def _is_vienna(game: State, hex: Hex) -> bool:
    return game.laid[hex].tile.label == _VIENNA


class BondStation(Step):
    """The railway that makes Vienna brown places one there. The buyer of the last 4 or 5 train places one anywhere."""

    task = "place a station for the bond railway"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_OWED[game])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken,) if entity is self.actor(game) else ()

    def list_place_token(self, game: State, builder: Entity) -> Iterator[PlaceToken]:
        bond = _bond(game)
        for city in game.slots:
            slot = stations.slot_for(game, city, bond)
            if slot is not None and ("vienna" not in _OWED[game] or _is_vienna(game, city.hex)):
                yield PlaceToken(builder, city, slot, bond)

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        city, token = action.city, stations.next_token(game, _bond(game))
        if token is None or all(each.city is not city for each in self.list_place_token(game, action.entity)):
            raise IllegalAction(f"the bond railway's station cannot go to that city on {city.hex.id}")
        stations.place(game, token, city)
        occasion = "vienna" if _is_vienna(game, city.hex) else "train"  # So the site counts it, whichever was owed.
        _OWED[game] -= {occasion}
        _USED[game] |= {occasion}


def _bond(game: State) -> Corporation:
    return next(each for each in game.corporations if _is_bond(game, each))
