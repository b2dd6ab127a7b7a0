"""The draft of the companies. It alternates with operating rounds until all of them are sold."""

from convert18.kit import (
    BANK,
    Company,
    Entity,
    Pass,
    Round,
    Rulebook,
    State,
    certificates,
    companies,
    company_sales,
    gifts,
    market,
    money,
    opening,
    operators,
    override,
    refuse_if,
    schedule,
    standard,
    stations,
    trading,
    turns,
)
from convert18.mechanics.draft import DECK, PricedDraftStep
from convert18.mechanics.standard_steps import DraftRound
from convert18.rules.g_1847_ae.works import WORKS

_PRICED_FROM_THE_START = ("L", "Saar", WORKS)
_OPEN_FROM_THE_START = "L"
_ONLY_SHARES = ("PLP", "LFKC")  # These companies close as soon as their certificates are handed over.


def draft_until_all_are_sold(book: Rulebook) -> None:
    book.use_rounds(Draft=DraftRound)
    book.use_steps(Draft=_DraftStep)
    book.set_round("draft", DraftRound([_DraftStep()]))
    book.after(opening.set_up, _set_up)
    book.replace(schedule.begin_usual_round, _alternate_with_the_draft)
    book.replace(company_sales.hand_out_gifts, _hand_out_shares)


def _set_up(game: State) -> None:
    game.turn = 0
    for symbol in _PRICED_FROM_THE_START:
        corporation = game.rules.corporations[symbol]
        market.set_par(game, corporation, operators.par_cells(game, corporation)[0])
    corporation = game.rules.corporations[_OPEN_FROM_THE_START]
    game.started |= {corporation}
    stations.place_home_token(game, corporation)


def _alternate_with_the_draft(game: State, last: Round) -> None:
    if game.turn > 0:
        standard(schedule.begin_usual_round)(game, last)
    elif last.kind == "operating":
        schedule.begin_round(game, "draft", game.round_number + 1)
    elif DECK[game]:
        schedule.begin_round(game, "operating", game.round_number)
    else:
        game.turn = 1
        schedule.begin_round(game, "stock", 1)


def _hand_out_shares(game: State, company: Company, player: Entity) -> None:
    """The bank pays a railway for the shares that it gives away."""
    refuse_if(gifts.gift_objection(game, company))
    for bundle in gifts.gift_shares(game, company):
        corporation = bundle.corporation
        trading.buy(game, player, bundle, 0)
        if corporation.id != WORKS:
            money.pay(game, BANK, game.par[corporation].price * certificates.share_count(game, bundle), corporation)
    if company.id in _ONLY_SHARES:
        companies.close(game, company)


class _DraftStep(PricedDraftStep):
    """The very first time round the table is backwards. A player who can afford nothing passes."""

    @override
    def begin_round(self, game: State) -> None:
        super().begin_round(game)
        self.pass_for_the_poor(game)

    @override
    def next_player(self, game: State) -> None:
        turns.advance(game)
        if not turns.earlier(game):
            turns.reorder(game, game.players, None)

    @override
    def take(self, game: State, player: Entity, company: Company) -> None:
        super().take(game, player, company)
        self.pass_for_the_poor(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        super().on_pass(game, action)
        self.pass_for_the_poor(game)

    def pass_for_the_poor(self, game: State) -> None:
        while not self.is_over(game) and game.cash[player := turns.current(game)] < self.price(game, DECK[game][0]):
            super().on_pass(game, Pass(player))
