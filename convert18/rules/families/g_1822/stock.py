"""Starting a major, by concession at first and later by shares alone; its treasury shares; and the market."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Company,
    Corporation,
    Entity,
    IssueStep,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    certificates,
    companies,
    ending,
    issues,
    market,
    money,
    operators,
    override,
    rule,
    standard,
    stock_turn,
    trading,
)
from convert18.mechanics import top_row, treasury_shares
from convert18.rules.families.g_1822 import powers
from convert18.rules.families.g_1822.cards import is_concession, is_major, turns_taken

_LATE_FLOAT_PERCENT = 50


def stock_rules(book: Rulebook) -> None:
    book.adjust(operators.can_start, _if_it_has_leave)
    book.replace(operators.par_cells, lambda game, corporation: game.rules.market.of_type("par_1"))
    book.adjust(stock_turn.purchase_price, _less_the_concession)
    book.adjust(trading.gain_objection, _concession_makes_room)
    book.after(operators.after_par, _convert_concession)
    book.on_event("close_concessions", _close_concessions)
    book.on_event("full_capitalisation", _capitalise_fully)
    book.replace(operators.float_corporation, _float)
    book.replace(operators.operating_order, _minors_first)

    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, treasury_shares.affordable_in_market)
    book.replace(issues.issue, _issue)
    top_row.top_row_moves_right(book, and_down=True)
    book.adjust(ending.timing, _sooner_if_the_bank_breaks_between_sets)


def _concessions_count(game: State) -> bool:
    return "can_convert_concessions" in game.phase.status


def concession_for(game: State, corporation: Corporation) -> Company | None:
    """The concession that a major is started with, while that is in the game."""
    for company in game.companies:
        for ability in game.abilities[company]:
            if ability.kind == "exchange" and corporation.id in ability.corporations:
                return company
    return None


def _if_it_has_leave(game: State, corporation: Corporation, founder: Entity, usual: bool) -> bool:
    if not usual or not is_major(game, corporation):
        return False
    if not _concessions_count(game):
        return "can_par" in game.phase.status
    held = (ability for company in game.privates[founder] for ability in game.abilities[company])
    return game.trusting or any(each.kind == "exchange" and corporation.id in each.corporations for each in held)


def _less_the_concession(game: State, buyer: Entity, bundle: Bundle, price: int) -> int:
    concession = concession_for(game, bundle.corporation) if bundle.presidents_cert else None
    return max(0, price - game.terms[concession].value) if concession else price


def _concession_makes_room(
    game: State, buyer: Entity, bundle: Bundle, exchanges: bool, usual: str | None
) -> str | None:
    """The president's certificate takes the concession's place under the certificate limit."""
    return None if bundle.presidents_cert and _concessions_count(game) else usual


def _convert_concession(game: State, corporation: Corporation) -> None:
    """The bank pays the part of the president's certificate that the concession stood for."""
    if concession := concession_for(game, corporation):
        shares = certificates.as_shares(game, corporation, game.charter[corporation].president_percent)
        amount = min(game.terms[concession].value, shares * game.par[corporation].price)
        money.pay(game, BANK, amount, corporation)
        game.note("{} receives {:$} for its concession", corporation, amount)
        companies.close(game, concession)


def _unfloated_majors(game: State) -> list[Corporation]:
    return [each for each in game.corporations if is_major(game, each) and each not in game.floated]


def _close_concessions(game: State) -> None:
    for company in game.companies:
        if is_concession(game, company):
            companies.close(game, company)
    for major in _unfloated_majors(game):
        operators.amend(game, major, float_percent=_LATE_FLOAT_PERCENT)


def _capitalise_fully(game: State) -> None:
    for major in _unfloated_majors(game):
        operators.amend(game, major, capitalization="full")


def _float(game: State, corporation: Corporation) -> None:
    """A fully capitalised major gives back what it has had for shares so far, and its others go to the market."""
    if game.charter[corporation].capitalization == "full":
        if cash := game.cash[corporation]:
            money.pay(game, corporation, cash)
            game.note("{} returns the {:$} that it has had for shares", corporation, cash)
        certificates.hand_over(game, certificates.held(game, corporation, corporation), corporation, POOL)
    standard(operators.float_corporation)(game, corporation)
    operators.amend(game, corporation, capitalization="incremental")


def _minors_first(game: State) -> list[Operator]:
    floated = market.by_share_price(game, filter(game.floated.__contains__, game.corporations))
    return sorted(floated, key=lambda corporation: game.charter[corporation].type != "minor")


@rule
def issue_price(game: State, bundle: Bundle) -> int:
    """What a major gets for each share that it issues: the price to which they make it fall."""
    return market.cell_after(game, bundle.corporation, "down", certificates.share_count(game, bundle)).price


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    if not is_major(game, corporation) or turns_taken(game, corporation) < 2:
        return []
    bundles = certificates.bundles(game, corporation, corporation)
    fitting = (bundle for bundle in bundles if certificates.fits_in_pool(game, bundle))
    return [bundle._replace(share_price=issue_price(game, bundle)) for bundle in fitting]


def _issue(game: State, bundle: Bundle) -> None:
    trading.sell(game, bundle)
    market.move(game, bundle.corporation, "down", certificates.share_count(game, bundle))


class TreasuryStep(IssueStep):
    """A major may issue or redeem shares. The step also waits for a power that could be used no later."""

    window = "issue"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and powers.holds_open(game, entity, "issue"):
            yield Pass


def _sooner_if_the_bank_breaks_between_sets(game: State, reason: str, usual: str) -> str:
    return "current_or" if reason == "bank" and game.round.kind != "operating" else usual
