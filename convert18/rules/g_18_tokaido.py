"""18Tokaido: trains are exported, the first diesel calls the last stock round, and there are three ways to open."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    BANK,
    Bonus,
    BuyCompanyStep,
    Company,
    Ending,
    Entity,
    GameVar,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    StockTurnStep,
    Token,
    Train,
    certificates,
    chance,
    closing,
    companies,
    ending,
    opening,
    progress,
    routes,
    schedule,
    standard,
    stations,
)
from convert18.mechanics import company_prices, draft

FINGERPRINT = "6ef6a6b8ee124b51"

_CERTIFICATES_PER_CORPORATION = 8
_EXTRA_TOKEN_PRICE = 40
_FISH_BONUS = 10
_SLEEPER_PER_CITY = 10

_LAST_STOCK_ROUND_DUE = GameVar(False)
_DIESEL_EXPORTED = GameVar(False)


def rules(book: Rulebook) -> None:
    book.set(sell_buy_order="sell_buy_sell" if book.has_option("limited_express") else "sell_buy")
    if book.has_option("pass_priority"):
        book.set(next_sr_player_order="first_to_pass")
    if book.players < 4 and not book.has_option("no_corporation_discard"):
        book.setup = replace(book.setup, unknown=book.setup.unknown - {"corporations"})
        book.after(opening.prepare, _leave_out_a_corporation)
    book.replace(certificates.update_certificate_limit, _limit_by_corporations)

    if book.has_option("waterfall_auction"):
        book.after(opening.set_up, _lower_values)
        company_prices.priced_between(book, lambda value: (value // 2, value * 2))
    else:
        company_prices.up_to_face_value(book)
        if not book.has_option("snake_draft"):
            book.after(opening.set_up, _offer_companies_in_stock_rounds)
    if book.has_option("snake_draft"):
        book.round("initial").on_end(_end_draft)
    book.use_steps(DraftDistribution=draft.SnakeDraftStep, BuySellParShares=StockTurnStep, BuyCompany=BuyCompanyStep)

    book.after(companies.sell_to_operator, _put_company_to_work)
    book.adjust(routes.route_bonuses, _fish_market)
    book.adjust(routes.run_bonuses, _sleeper_train)

    book.replace(schedule.reorder_players, _only_after_a_stock_round)
    book.round("stock").on_end(_note_stock_round)
    book.after(schedule.after_operating_set, _export_up_to_first_diesel)
    book.on_event("signal_end_game", _call_last_stock_round)
    book.adjust(ending.is_due, _not_before_last_stock_round)


def _leave_out_a_corporation(game: State) -> None:
    """Any but the first."""
    corporation = chance.pick(game, game.corporations[1:])
    game.note("{} is left out of this game", corporation)
    stations.delete_reservations(game, corporation)
    closing.withdraw(game, corporation)
    certificates.update_certificate_limit(game)


def _limit_by_corporations(game: State) -> None:
    game.cert_limit = _CERTIFICATES_PER_CORPORATION * len(game.corporations) // len(game.players)


def _lower_values(game: State) -> None:
    """Each comes a quarter of the way down to the cheapest."""
    cheapest = min(game.terms[company].value for company in game.companies)
    for company in game.companies:
        value = game.terms[company].value
        companies.amend(game, company, value=value - (value - cheapest) // 4)


def _offer_companies_in_stock_rounds(game: State) -> None:
    for company in game.companies:
        companies.give(game, company, BANK)


def _put_company_to_work(game: State, company: Company, buyer: Entity, price: int) -> None:
    """The stationmaster becomes the buyer's next token. The two companies that add to routes stop paying."""
    assert isinstance(buyer, Operator)
    if company.id == "SMT":
        companies.close(game, company)
        tokens = game.tokens[buyer]
        placed = len(tokens) - len(stations.unplaced(game, buyer))
        game.tokens[buyer] = (*tokens[:placed], Token(buyer, _EXTRA_TOKEN_PRICE), *tokens[placed:])
    elif company.id in ("FM", "ST"):
        companies.amend(game, company, revenue=0)


def _fish_market(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    if game.owner[game.rules.companies["FM"]] is not operator:
        return others
    markets = (place for place, markers in game.markers.items() if isinstance(place, Hex) and "FM" in markers)
    return [*others, *(Bonus(_FISH_BONUS, hex) for hex in markets)]


def _sleeper_train(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    if game.owner[game.rules.companies["ST"]] is not operator:
        return others
    distances = (train.front.distance for train in game.trains[operator])
    most_cities = min(len(game.slots), max((each for each in distances if isinstance(each, int)), default=0))
    return [*others, RunBonus(_SLEEPER_PER_CITY * most_cities, _to_first_with_most_cities)]


def _to_first_with_most_cities(run: Sequence[Route]) -> list[int]:
    counts = [sum(stop.is_city for stop in route.stops) for route in run]
    best = counts.index(max(counts))
    return [_SLEEPER_PER_CITY * count if index == best else 0 for index, count in enumerate(counts)]


def _end_draft(game: State) -> None:
    draft.close_undrafted(game)
    game.players = game.players[::-1]


def _only_after_a_stock_round(game: State) -> None:
    if game.round.kind == "stock":
        standard(schedule.reorder_players)(game)


def _note_stock_round(game: State) -> None:
    _LAST_STOCK_ROUND_DUE[game] = False


def _export_up_to_first_diesel(game: State) -> None:
    if not _DIESEL_EXPORTED[game]:
        _DIESEL_EXPORTED[game] = game.upcoming[0].symbol == "D"
        progress.export(game)


def _call_last_stock_round(game: State) -> None:
    _LAST_STOCK_ROUND_DUE[game] = True
    game.set_length = game.round_number


def _not_before_last_stock_round(game: State, due: Ending, usual: bool) -> bool:
    return usual and not _LAST_STOCK_ROUND_DUE[game]
