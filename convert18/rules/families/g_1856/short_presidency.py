"""A national whose president was due only one share. The bank keeps half of that certificate until someone buys it."""

from convert18.kit import (
    BANK,
    Bundle,
    BuyShares,
    Certificate,
    Entity,
    GameVar,
    Offers,
    SellShares,
    State,
    StockTurnStep,
    certificates,
    ending,
    events,
    faults,
    money,
    operators,
    override,
    presidency,
    refuse_if,
    turns,
)
from convert18.rules.families.g_1856.national import national

SHORT_PRESIDENT = GameVar[Entity | None](None)
_UNPAID_HALF = 99  # The number of the certificate that stands for it.


def withhold_half(game: State, president: Entity) -> None:
    corporation = national(game)
    unit = game.charter[corporation].share_percent
    _resize_office(game, unit)
    certificates.set_held(game, BANK, corporation, [Certificate(corporation, _UNPAID_HALF, unit, buyable=False)])
    SHORT_PRESIDENT[game] = president
    game.note("{} must buy a second share of {} before any other", president, corporation)


def _resize_office(game: State, percent: int) -> None:
    certificates.reprint(game, national(game), lambda cert: cert._replace(percent=percent) if cert.president else cert)
    operators.amend(game, national(game), president_percent=percent)


def _buy_other_half(game: State, buyer: Entity, price: int) -> None:
    """The share that is named stays where it is. Another holder of one share takes the presidency by it."""
    corporation = national(game)
    if (president := game.owner[corporation]) and president is not buyer:
        presidency.swap_presidents_cert(game, corporation, president, buyer)
        presidency.appoint(game, corporation, buyer)
    unit = game.charter[corporation].share_percent
    money.pay(game, buyer, price)
    game.tell(events.SharesBought(buyer, corporation, unit, BANK, price))
    certificates.set_held(game, BANK, corporation, ())
    _resize_office(game, 2 * unit)
    SHORT_PRESIDENT[game] = None


class PresidencyFirstStep(StockTurnStep):
    """That president may not pass, and is bankrupt if sales do not raise the price."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not SHORT_PRESIDENT[game] or entity is not self.actor(game):
            return super().offers(game, entity)
        return [kind for kind in self.open_kinds(game, entity) if kind in (BuyShares, SellShares)]

    @override
    def purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        if buyer is SHORT_PRESIDENT[game] and bundle.corporation is not national(game):
            return f"{buyer} must first buy a share of {national(game)}"
        return super().purchase_objection(game, buyer, bundle)

    @override
    def buy(self, game: State, buyer: Entity, bundle: Bundle) -> None:
        corporation = bundle.corporation
        if SHORT_PRESIDENT[game] and corporation is national(game):
            if game.owner[corporation] is not SHORT_PRESIDENT[game]:
                faults.SITE_FAULT[game] = f"it miscounts {corporation}, whose unpaid presidency has changed hands"
            if buyer is SHORT_PRESIDENT[game] or certificates.held(game, buyer, corporation):
                refuse_if(self.purchase_objection(game, buyer, bundle))
                _buy_other_half(game, buyer, certificates.price_of(game, bundle))
                return
        super().buy(game, buyer, bundle)

    @override
    def skip(self, game: State) -> None:
        player, corporation = turns.current(game), national(game)
        if player is SHORT_PRESIDENT[game]:
            if game.cash[player] < min(game.price[corporation].price, game.par[corporation].price):
                game.tell(events.WentBankrupt(player))
                ending.end_game(game, "bankrupt")
        super().skip(game)
