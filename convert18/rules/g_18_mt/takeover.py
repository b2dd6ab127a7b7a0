"""A corporation that becomes the president of another takes it over, as soon as there is an operating round."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Corporation,
    Entity,
    Offers,
    Pass,
    PlaceToken,
    RoundVar,
    Rulebook,
    State,
    Step,
    abilities,
    as_operator,
    bankruptcy,
    certificates,
    closing,
    companies,
    depot,
    events,
    money,
    operating_round,
    override,
    stations,
    turns,
)
from convert18.mechanics import token_merging
from convert18.rules.g_18_mt import stock

_TARGET = RoundVar[Corporation | None](None)  # While it is being taken over.


def takeovers(book: Rulebook) -> None:
    book.use_steps(Takeover=_ReplaceTokensStep)
    book.before(operating_round.begin_operating, lambda game, operator: carry_out_all(game))
    book.after(bankruptcy.declare_bankrupt, lambda game, player: carry_out_all(game))


def carry_out_all(game: State) -> None:
    """Take over each corporation that another presides over, stopping at one whose stations must be chosen among."""
    for target in game.corporations:
        buyer = game.owner[target]
        if isinstance(buyer, Corporation) and _TARGET[game] is None:
            closing.announce_merger(game, buyer, target)
            _TARGET[game] = target
            turns.reconsider(game)
            _share_out_cash(game, target, buyer)
            _take_assets(game, target, buyer)
            if not _has_tokens_to_replace(game, target, buyer):
                _close_target(game, target)


def _share_out_cash(game: State, target: Corporation, buyer: Corporation) -> None:
    """Its holdings are sold, and its cash is paid as a dividend. The buyer gets what is left."""
    for corporation in stock.holdings(game, target):
        holding = Bundle.of(target, *certificates.held(game, target, corporation))
        money.pay(game, BANK, certificates.price_of(game, holding), target)
        certificates.hand_over(game, holding.certs, target, POOL)
    per_share = game.cash[target] // game.charter[target].total_shares
    game.tell(events.ShareholdersPaid(target, per_share))
    for holder in game.percent[target]:
        if holder is not target:
            amount = per_share * certificates.shares_held(game, holder, target)
            money.pay(game, target, amount, BANK if holder is POOL else holder)
    money.surrender_cash(game, target, buyer)


def _take_assets(game: State, target: Corporation, buyer: Corporation) -> None:
    abilities.grant(game, abilities.new(buyer, "train_limit", increase=1))
    for company in game.privates[target]:
        companies.give(game, company, buyer)
    for train in game.trains[target]:
        depot.give(game, train, buyer)
    served = {city.hex for city in stations.cities_of(game, buyer)}
    for token in token_merging.placed_tokens(game, [target]):
        if game.placed[token].hex in served:
            stations.lift(game, token)


def _has_tokens_to_replace(game: State, target: Corporation, buyer: Corporation) -> bool:
    return bool(stations.cities_of(game, target) and stations.unplaced(game, buyer))


def _close_target(game: State, target: Corporation) -> None:
    closing.close(game, target)
    _TARGET[game] = None
    turns.reconsider(game)


class _ReplaceTokensStep(Step):
    """The buyer uses its dearest tokens first, and pays nothing."""

    task = "replace the stations of the corporation that it has taken over"

    @override
    def is_active(self, game: State) -> bool:
        return _TARGET[game] is not None

    def target(self, game: State) -> Corporation:
        target = _TARGET[game]
        assert target
        return target

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[self.target(game)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken, Pass) if entity is self.actor(game) else ()

    def list_place_token(self, game: State, buyer: Entity) -> list[PlaceToken]:
        tokens = token_merging.placed_tokens(game, [self.target(game)])
        places = ((game.placed[token], token) for token in tokens)
        return [PlaceToken(buyer, city, game.slots[city].index(token), as_operator(buyer)) for city, token in places]

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        target, buyer = self.target(game), action.entity
        assert isinstance(buyer, Corporation)
        old = next((token for token in stations.tokens_in(game, action.city) if token.owner is target), None)
        if old is None:
            raise IllegalAction(f"{target} has no station in that city on {action.city.hex.id}")
        token_merging.exchange(game, old, stations.unplaced(game, buyer)[-1])
        if not _has_tokens_to_replace(game, target, buyer):
            self.on_pass(game, Pass(buyer))

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        _close_target(game, self.target(game))
        carry_out_all(game)
