"""Private companies. An open one pays and blocks a hex. Its owner may close it, and keeps it for its power."""

from convert18.kit import (
    BANK,
    Ability,
    Action,
    Bid,
    ChooseAbility,
    Company,
    Entity,
    Hex,
    Offers,
    Operator,
    Pass,
    Rulebook,
    StandingBid,
    State,
    abilities,
    auction,
    companies,
    events,
    faults,
    money,
    override,
    schedule,
    snapshot,
    standard,
    turns,
    upgrades,
)
from convert18.mechanics import special_steps
from convert18.mechanics.simultaneous_auction import SimultaneousAuctionStep
from convert18.rules.g_18_gb.scenarios import scenario


def add_to(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=_AuctionStep, SpecialChoose=special_steps.SpecialChooseStep)
    book.replace(schedule.reorder_players, _reorder)
    book.round("stock").prepend(_ClosingStep())
    book.replace(special_steps.ability_choices, lambda game, ability: ("close",))
    book.replace(special_steps.make_choice, lambda game, ability, choice: close(game, ability.holder))
    book.adjust(snapshot.move_words, _closure_in_words)
    book.adjust(upgrades.blocker, lambda game, hex, layer, usual: None if "blue" in game.phase.tiles else usual)


def is_closed(game: State, company: Entity) -> bool:
    return isinstance(company, Company) and not game.terms[company].value


def powers(game: State, operator: Operator, kind: str) -> list[Ability]:
    """The abilities of its president's closed companies."""
    president = game.owner[operator]
    owned = game.privates[president] if president else ()
    return [each for company in owned if is_closed(game, company) for each in abilities.usable(game, company, kind)]


def close(game: State, company: Entity) -> None:
    """It pays its owner one last time."""
    owner = game.owner[company]
    assert owner and isinstance(company, Company)
    game.tell(events.CompanyClosed(company))
    money.pay(game, BANK, game.terms[company].revenue, owner)
    game.tell(events.CompanyPaid(owner, company, game.terms[company].revenue))
    companies.amend(game, company, value=0, revenue=0)
    for ability in game.abilities[company]:
        if ability.kind in ("blocks_hexes", "choose_ability"):
            abilities.remove(game, ability)


def close_blocker(game: State, hex: Hex) -> None:
    for company in game.companies:
        if any(each.kind == "blocks_hexes" and hex.id in each.hexes for each in game.abilities[company]):
            close(game, company)


def _closure_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    return ("close the company",) if isinstance(action, ChooseAbility) else usual


def _reorder(game: State) -> None:
    """After the auction the poorest leads, and among equals the one with most companies."""
    if game.round.name == "initial":
        game.players = tuple(sorted(game.players, key=lambda each: (game.cash[each], -len(game.privates[each]))))
        game.tell(events.PriorityTaken(game.players[0]))
    else:
        standard(schedule.reorder_players)(game)


class _ClosingStep(special_steps.SpecialChooseStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return super().offers(game, entity) if game.turn > 1 else ()


class _AuctionStep(SimultaneousAuctionStep):
    """Until every company has a bid, only a player who leads on enough of them may pass."""

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = game.companies

    def must_bid(self, game: State, player: Entity) -> bool:
        lots = auction.LOTS[game]
        leaders = [best.bidder for lot in lots if (best := auction.highest_bid(game, lot))]
        if len(leaders) == len(lots) or any(game.terms[lot].discount for lot in lots):
            return False
        return bool(leaders.count(player) < scenario(game.rules.setup)["required_bids"])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = super().offers(game, entity)
        return (Bid,) if kinds and self.must_bid(game, entity) and any(self.list_bid(game, entity)) else kinds

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if self.must_bid(game, action.entity):
            faults.SITE_FAULT[game] = "it waits for a bid from a player who cannot afford one"
        super().on_pass(game, action)

    @override
    def all_passed(self, game: State) -> None:
        """What nobody wanted is offered again for less. Once it is free, the next player has a bid on it."""
        self.sell_to_highest_bidders(game)
        for company in auction.LOTS[game]:
            self.mark_down(game, company)
            if game.terms[company].min_bid <= 0:
                turns.advance(game)
                auction.BIDS[game] += (StandingBid(turns.current(game), company, 0),)
                game.tell(events.BidPlaced(turns.current(game), company, 0))
