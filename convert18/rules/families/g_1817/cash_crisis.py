"""A player who owes the bank sells shares, or goes bankrupt and leaves the game."""

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    Bankrupt,
    Bundle,
    Corporation,
    EmergencySelling,
    Entity,
    GameTable,
    Offers,
    Player,
    RoundVar,
    SellShares,
    State,
    bankruptcy,
    certificates,
    market,
    money,
    operators,
    override,
    turns,
)
from convert18.mechanics import short_selling
from convert18.rules.families.g_1817.zones import liquidate, trade_objection

FIRST_TO_SETTLE = RoundVar[Player | None](None)  # Debts are settled clockwise from this player. With none, they wait.
_BANKRUPT_PRESIDENT = GameTable[Corporation, Player | None](None)


def last_president(game: State, corporation: Corporation) -> Player:
    """The president, or the one whose bankruptcy left the corporation without."""
    owner = game.owner[corporation]
    president = owner if isinstance(owner, Player) else _BANKRUPT_PRESIDENT[game, corporation]
    assert president
    return president


def anyone_owes(game: State) -> bool:
    return min(map(game.cash.__getitem__, game.players)) < 0


class CashCrisisStep(EmergencySelling):
    task = "raise the cash that is owed"

    @override
    def is_active(self, game: State) -> bool:
        return anyone_owes(game) and FIRST_TO_SETTLE[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        first = FIRST_TO_SETTLE[game]
        return (
            next((each for each in turns.clockwise_from(game, first) if game.cash[each] < 0), None) if first else None
        )

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SellShares, Bankrupt) if entity is self.actor(game) else ()

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        return -game.cash[seller]

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        return trade_objection(game, bundle) or super().sale_objection(game, seller, bundle)

    def list_bankrupt(self, game: State, player: Entity) -> list[Bankrupt]:
        return [Bankrupt(player)] if bankruptcy.liquidity(game, player) < 0 else []

    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        player = action.entity
        assert isinstance(player, Player)
        if not game.trusting and not self.list_bankrupt(game, player):
            raise IllegalAction("the debt can be paid by selling shares")
        turns.reconsider(game)
        for corporation in market.by_share_price(game, game.corporations):
            certificates.hand_over(game, certificates.held(game, player, corporation), player, POOL)
            if game.owner[corporation] is player:
                liquidate(game, corporation, "loses its president")
                game.owner[corporation], _BANKRUPT_PRESIDENT[game, corporation] = POOL, player
        short_selling.cover_market_shorts(game)
        operators.reorder_remaining_operators(game)
        money.surrender_cash(game, player)
        bankruptcy.declare_bankrupt(game, player)
