"""Stock rounds: par groups, and the shares that corporations hold."""

from typing import Literal

from convert18.kit import (
    Action,
    Bundle,
    BuyShares,
    Cell,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    StockRound,
    TurnRound,
    abilities,
    certificates,
    events,
    faults,
    flow,
    issues,
    operators,
    override,
    presidency,
    stock_round,
    trading,
    turns,
)
from convert18.mechanics import corporate_holdings, treasury_shares
from convert18.mechanics.corporate_holdings import CorporateBuyStep, CorporateSellStep

# Presidents alone may buy what their corporations hold, until they have had a round to take their choice.
_PRESIDENTS_CHOICE = GameVar[Literal["ahead", "due", "over"]]("ahead")


def par_price_sets_the_float(book: Rulebook) -> None:
    book.adjust(operators.par_cells, _cells_of_its_groups)
    book.after(operators.after_par, _set_float)


def _floats_by_price(game: State, corporation: Corporation) -> dict[int, int]:
    """Each price at which a corporation may start, with the percentage that must then be sold."""
    constants = game.rules.constants
    groups = constants["PAR_FLOAT_GROUPS"][str(game.charter[corporation].float_percent)]
    return {
        price: constants["PAR_GROUP_FLOATS"][each] for each in groups for price in constants["PAR_PRICE_GROUPS"][each]
    }


def _cells_of_its_groups(game: State, corporation: Corporation, cells: list[Cell]) -> list[Cell]:
    prices = _floats_by_price(game, corporation)
    return [cell for cell in cells if cell.price in prices]


def _set_float(game: State, corporation: Corporation) -> None:
    needed = _floats_by_price(game, corporation).get(game.par[corporation].price)
    if needed and needed != game.charter[corporation].float_percent:
        operators.amend(game, corporation, float_percent=needed)
        game.note("{} floats when {}% is sold", corporation, needed)
    for ability in game.abilities[corporation]:
        if ability.kind == "description":
            abilities.remove(game, ability)


def corporations_hold_shares(book: Rulebook) -> None:
    corporate_holdings.corporations_may_preside(book)
    corporate_holdings.players_buy_holdings(book)
    book.use_steps(CorporateBuyShares=CorporateBuyStep, CorporateSellShares=CorporateSellStep)
    if book.has_option("major_investors"):
        book.replace(corporate_holdings.purchase_objection, _no_presidency_for_a_rival)
    book.use_rounds(Stock=StockRound)
    book.replace(stock_round.is_sold_out, treasury_shares.all_with_holders)
    book.forbid(BuyShares, _holdings_are_for_the_president)
    book.after(presidency.settle_presidency, _check_for_closed_president)

    book.on_event("presidents_choice", _announce_choice)
    book.add_round("choice", _ChoiceRound([_ChoiceStep()]), after="operating", when=_is_choice_due)
    book.round("choice").on_end(_open_holdings)
    book.after(flow.after_action, _program_costs_a_turn)


def _holdings_are_for_the_president(game: State, action: BuyShares) -> str | None:
    """The site's stock turn waits for these purchases although it refuses them."""
    corporation, holder = action.shares[:2]
    if isinstance(holder, Corporation) and holder is not corporation and game.owner[holder] is not action.entity:
        if _PRESIDENTS_CHOICE[game] != "over":
            return f"only the president of {holder} may buy its holdings until the president's choice is over"
    return None


def _no_presidency_for_a_rival(game: State, buyer: Entity, bundle: Bundle) -> str | None:
    corporation, president = bundle.corporation, game.owner[buyer]
    stakes = certificates.player_stakes(game, corporation)
    own = stakes.pop(president, 0) if president else 0
    takes_over = certificates.percent_held(game, buyer, corporation) + bundle.percent > own
    if takes_over or own - bundle.percent >= max(stakes.values(), default=0):
        return None
    return f"that could make another player the president of {corporation}"


def _check_for_closed_president(game: State, bundle: Bundle, taker: Entity) -> None:
    """A corporation that nobody would acquire takes its holdings with it."""
    stakes = game.percent[bundle.corporation]
    lost = max([stakes.get(each, 0) for each in game.closed], default=0)
    if lost and lost > max(presidency.contenders(game, bundle.corporation).values(), default=0):
        faults.SITE_FAULT[game] = "it would make a closed corporation a president"


def _announce_choice(game: State) -> None:
    if _PRESIDENTS_CHOICE[game] == "ahead":
        _PRESIDENTS_CHOICE[game] = "due"


def _is_choice_due(game: State) -> bool:
    return game.round_number == game.set_length and _PRESIDENTS_CHOICE[game] == "due"


def _open_holdings(game: State) -> None:
    _PRESIDENTS_CHOICE[game] = "over"
    game.note("Any player may now buy the shares that corporations hold")


def _program_costs_a_turn(game: State, action: Action) -> None:
    """On the site, when anyone changes what is played automatically, the choice passes to the next player."""
    if action.type == "program" and isinstance(game.round, _ChoiceRound):
        game.round.step(_ChoiceStep).finish(game)
        turns.reconsider(game)
        game.round.move_on(game)


class _ChoiceRound(TurnRound):
    """The players go round until all have left."""

    kind = "stock"
    title = "President's choice after turn"

    @override
    def move_on(self, game: State) -> None:
        while turns.waiting_step(game) is None and not turns.everyone_passed(game):
            turns.advance(game)
            turns.begin_turn(game)
            turns.skip_idle_steps(game)


class _ChoiceStep(Step):
    task = "buy a share that one of their corporations holds"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_act = entity is self.actor(game) and entity not in game.passed and self.list_buy_shares(game, entity)
        return (BuyShares, Pass) if may_act else ()

    def list_buy_shares(self, game: State, player: Entity) -> list[BuyShares]:
        return [
            BuyShares(player, bundle)
            for holder in game.corporations
            if game.owner[holder] is player
            for corporation in corporate_holdings.holdings(game, holder)
            for bundle in certificates.one_of_each_size(game, holder, corporation)
            if certificates.price_of(game, bundle) <= game.cash[player]
            and not trading.gain_objection(game, player, bundle, False)
        ]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        bundle = issues.one_of(game, action.shares, [each.shares for each in self.list_buy_shares(game, action.entity)])
        trading.buy(game, action.entity, bundle, certificates.price_of(game, bundle))
        self.finish(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.tell(events.Passed(action.entity))
        self.skip(game)

    @override
    def skip(self, game: State) -> None:
        turns.note_pass(game, turns.current(game))
        self.finish(game)
