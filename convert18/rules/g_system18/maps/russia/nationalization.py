"""Nobody has to buy a train, but a corporation that ends its turn with none is nationalised."""

from convert18.kit import (
    BANK,
    Bundle,
    Corporation,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    Stop,
    certificates,
    companies,
    depot,
    emergency,
    faults,
    money,
    opening,
    operators,
    override,
    stations,
)
from convert18.mechanics import merging, token_merging
from convert18.rules.g_system18.incremental import TrainStep


def rules(book: Rulebook) -> None:
    book.round("operating").replace(TrainStep, BuyOrFailStep)
    book.after(opening.set_up, _open_national)


def _national(game: State) -> Corporation:
    return game.rules.corporations[game.rules.constants["NATIONAL_CORP"]]


def _open_national(game: State) -> None:
    operators.UNSTARTABLE_TYPES[game] |= {"national"}
    stations.place_home_token(game, _national(game))


class BuyOrFailStep(TrainStep):
    @override
    def may_issue(self, game: State, operator: Operator) -> bool:
        is_short = not game.trains[operator] and game.cash[operator] < depot.min_price(game)
        return is_short and game.charter[operator].type == "major"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = tuple(super().offers(game, entity))
        if (
            usual == (SellShares,)
            and isinstance(entity, Corporation)
            and not emergency.emergency_issuable(game, entity)
        ):
            return (Pass,)
        return usual

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if not self.can_buy(game, self.operator(game)):
            faults.SITE_FAULT[game] = f"it waits for {action.entity} to issue shares, although it can issue none"
        super().on_pass(game, action)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        operator = self.operator(game)
        if isinstance(operator, Corporation) and not game.trains[operator]:
            _nationalize(game, operator)


def _nationalize(game: State, corporation: Corporation) -> None:
    """The bank buys the players' shares, and the national takes the best stations that it has tokens for."""
    national = _national(game)
    game.note("{} has no train, and is nationalised", corporation)
    for player in game.players:
        if certs := certificates.held(game, player, corporation):
            value = certificates.price_of(game, Bundle.of(player, *certs))
            money.pay(game, BANK, value, player)
            game.note("{} gets {:$} for the shares of {}", player, value, corporation)
    if cash := game.cash[corporation]:
        money.surrender_cash(game, corporation)
        game.note("{} gives its {:$} to the bank", corporation, cash)
    for company in game.privates[corporation]:
        companies.close(game, company)
    held = token_merging.placed_tokens(game, [corporation])
    for token in sorted(held, key=lambda token: _value(game.placed[token]))[::-1]:
        is_there = any(city.hex is game.placed[token].hex for city in stations.cities_of(game, national))
        if not is_there and (successor := stations.next_token(game, national)):
            token_merging.exchange(game, token, successor)
    merging.retire(game, corporation)


def _value(city: Stop) -> int:
    return city.revenue if isinstance(city.revenue, int) else max(city.revenue.values())
