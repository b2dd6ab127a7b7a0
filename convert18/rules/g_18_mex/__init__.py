"""18MEX: mail contracts, three minors that trade themselves in, and a national railway that absorbs a corporation."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    DEPOT,
    BuyCompanyStep,
    Company,
    Corporation,
    Entity,
    Minor,
    OneDepotTrainStep,
    Operator,
    Rulebook,
    State,
    StockTurnStep,
    Train,
    TrainModel,
    buying,
    companies,
    company_steps,
    money,
    opening,
    operating_round,
    routes,
    stock_turn,
)
from convert18.mechanics import company_prices, rusting, shut_out
from convert18.rules.g_18_mex import merger, minors, national_shares, track

FINGERPRINT = "12cea03d585fc231"

_BOLEO, _ORIENT = "CdB", "KCMO"
_SOLD_EARLY_UNDER = {_BOLEO: "baja_variant", _ORIENT: "early_buy_of_kcmo"}
_MAIL_COACH = TrainModel("mail", 0, 1)  # A city's plain value, whatever the trains would multiply.


def rules(book: Rulebook) -> None:
    book.use_steps(BuyCompany=BuyCompanyStep, SingleDepotTrainBuy=OneDepotTrainStep)
    minors.add_to(book)
    national_shares.add_to(book)
    merger.add_to(book)
    track.add_to(book)
    book.after(operating_round.begin_operating, _pay_mail)
    book.after(opening.set_up, _set_opening_prices)
    book.on_event("companies_buyable", _set_usual_prices)
    book.adjust(companies.for_sale, _restrict_sales)
    book.adjust(company_steps.can_buy_company, _early_without_waiting)
    book.replace(stock_turn.holds_turn_open, _seems_to_have_a_purchase)
    book.adjust(buying.may_buy, _only_with_face_value_in_hand)
    if book.has_option("hard_rust_t4"):
        rusting.swap_rusting_and_obsolescence(book, "4")
    shut_out.until_someone_builds(book)


def _pay_mail(game: State, operator: Operator) -> None:
    if isinstance(operator, Corporation) and game.trains[operator]:
        home = game.laid[game.rules.hexes[game.charter[operator].homes[0]]]
        if income := routes.stop_revenue(game, home.cities[0], _MAIL_COACH):
            money.pay(game, BANK, income, operator)
            game.note("{} earns {:$} for carrying mail", operator, income)


def _set_usual_prices(game: State) -> None:
    company_prices.reprice(game, company_prices.within_half)
    if boleo := game.rules.companies.get(_BOLEO):
        companies.amend(game, boleo, max_price=game.terms[boleo].value)


def _set_opening_prices(game: State) -> None:
    _set_usual_prices(game)
    if _ORIENT in _sold_early(game):
        orient = game.rules.companies[_ORIENT]
        companies.amend(game, orient, min_price=1, max_price=game.terms[orient].value)


def _sold_early(game: State) -> Sequence[str]:
    """The companies that an optional rule puts on sale in the first phase. No others then are, even to players."""
    if game.phase.index:
        return ()
    return [symbol for symbol, option in _SOLD_EARLY_UNDER.items() if option in game.rules.setup.optional_rules]


def _restrict_sales(game: State, buyer: Entity, for_sale: list[Company]) -> list[Company]:
    if isinstance(buyer, Minor):
        return []
    early = _sold_early(game)
    return [company for company in for_sale if company.id in early] if early else for_sale


def _early_without_waiting(game: State, buyer: Entity, waits: bool, usual: bool) -> bool:
    return any(company_steps.affordable_purchases(game, buyer)) if not waits and _sold_early(game) else usual


def _seems_to_have_a_purchase(game: State, player: Entity) -> bool:
    """In two cases the site holds a turn open for a purchase that cannot be made."""
    if game.round.step(StockTurnStep).has_bought(game):
        return False
    owns_early_one = any(company.id in _sold_early(game) for company in game.privates[player])
    return (owns_early_one and game.cash[player] > 0) or merger.seems_startable(game, player)


def _only_with_face_value_in_hand(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    """A second-hand train that goes only at face value is not on offer to a buyer who lacks it."""
    if game.train_owner[train] is DEPOT or train.front.price <= game.cash[buyer]:
        return allowed
    return allowed and not buying.face_value_only(game, buyer, train)
