"""The RhE floats with the winning bid. It is paid for its market shares once Aachen is joined to Cologne."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Cell,
    Company,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    certificates,
    companies,
    company_sales,
    money,
    operators,
    override,
    reach,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import DestinationConnection
from convert18.mechanics.places import hex_named
from convert18.rules.g_18_rhl import stock

_RHENISH = "RhE"
_PAR_PRICES = range(70, 81)
_MARKET_SHARES = 3
_ENDS, _MIDWAY = ("Aachen", "Köln Deutz"), "Düren"

_WINNING_BID = GameVar(0)
_HELD_BACK = GameVar(0)


def add_to(book: Rulebook) -> None:
    moves.use(book, DestinationConnection)
    book.keep_standard("CompanyPendingPar")
    book.after(company_sales.sell_to_player, _fill_the_market)
    book.adjust(operators.par_cells, _middle_prices_only)
    book.adjust(
        stock.early_capital,
        lambda game, corporation, usual: _WINNING_BID[game] if corporation.id == _RHENISH else usual,
    )
    book.replace(operators.after_par, _hold_back_capital)
    book.use_steps(RheBonusCheck=LinkStep)
    show_figures(book, _show_capital_held_back)


def _rhenish(game: State) -> Corporation:
    return game.rules.corporations[_RHENISH]


def _fill_the_market(game: State, company: Company, player: Entity, price: int) -> None:
    if company.id == _RHENISH:
        _WINNING_BID[game], corporation = price, _rhenish(game)
        certificates.hand_over(game, certificates.in_ipo(game, corporation)[1 : 1 + _MARKET_SHARES], corporation, POOL)
        game.note("{} shares of {} go to the market", _MARKET_SHARES, corporation)


def _middle_prices_only(game: State, corporation: Corporation, usual: list[Cell]) -> list[Cell]:
    return [cell for cell in usual if cell.price in _PAR_PRICES] if corporation.id == _RHENISH else usual


def _hold_back_capital(game: State, corporation: Corporation) -> None:
    companies.close_on(game, corporation, "par")
    if corporation.id == _RHENISH:
        _HELD_BACK[game] = _MARKET_SHARES * game.par[corporation].price


def _show_capital_held_back(game: State) -> Figures:
    if due := _HELD_BACK[game]:
        yield _rhenish(game), f"Due for the link through {_MIDWAY}", money.as_text(game, due)


def _is_open(game: State, end: str, corporation: Operator | None) -> bool:
    """Whether one half of the line is open to a corporation or, with none, is built."""
    start, midway = (game.laid[hex_named(game, name)].cities[0] for name in (end, _MIDWAY))
    return (
        midway
        in reach.traced(game, corporation or _rhenish(game), starts=[start], through_tokens=not corporation).stops
    )


class LinkStep(Step):
    """After each turn's track. The site takes its action unasked, and game files record that."""

    task = f"check the link through {_MIDWAY}"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection,) if _HELD_BACK[game] and entity is self.actor(game) else ()

    def list_destination_connection(self, game: State, operator: Entity) -> list[DestinationConnection]:
        is_linked = all(
            _is_open(game, end, None) and any(_is_open(game, end, each) for each in game.last_run) for end in _ENDS
        )
        return [DestinationConnection(operator, (_rhenish(game),) if is_linked else ())]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        if action.corporations:
            if not game.trusting and not all(_is_open(game, end, None) for end in _ENDS):
                raise IllegalAction(f"no track joins {' to '.join(_ENDS)} through {_MIDWAY}")
            money.pay(game, BANK, _HELD_BACK[game], _rhenish(game))
            game.note("{} gets {:$} for the link through {}", _rhenish(game), _HELD_BACK[game], _MIDWAY)
            _HELD_BACK[game] = 0
        else:
            game.note("The link through {} is not yet open", _MIDWAY)
        self.finish(game)
