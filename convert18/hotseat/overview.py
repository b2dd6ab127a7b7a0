"""The position: who has what, and what is for sale."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from textwrap import shorten

from convert18.engine import trains
from convert18.engine.entities import BANK, POOL, Corporation, Entity, Operator
from convert18.engine.state import State
from convert18.engine.stock import certificates, market
from convert18.hotseat import companies, train_supply
from convert18.hotseat.sight import Sight
from convert18.hotseat.terminal import Terminal, filled_table
from convert18.study import standings
from convert18.study.figures import short_name

_VARIABLE_LINES = 3
_MOST_FIGURES_BESIDE = 2


def show_position(terminal: Terminal, sight: Sight, *, whole: bool) -> None:
    """Unless it is to be whole, an operating round leaves out the unsold shares, and only plain variables are shown."""
    game = sight.state
    terminal.say("")
    terminal.say(f"== {standings.round_name(game)} ".ljust(min(terminal.width, 80) - 1, "="))
    terminal.say(_phase(sight))
    if game.rules.trains:
        terminal.say(f"Trains: {train_supply.in_brief(sight)}.")
    _show_players(terminal, sight)
    operators = standings.operators(game)
    if whole or game.round.kind != "operating":
        _show_shares(terminal, game, [each.operator for each in operators])
    _show_operators(terminal, sight, operators)
    companies.show_lots(terminal, sight)
    variables = [variable for variable in sight.figures.variables() if whole or variable.is_plain]
    if variables:
        terminal.say("")
    for variable in variables:
        line = f"{variable.label}: {variable.text}"
        terminal.say(line if whole else shorten(line, _VARIABLE_LINES * terminal.width, placeholder=" ..."))


def task(sight: Sight, acting: Entity | None) -> str:
    """Who is to do what, and with how much."""
    game, round = sight.state, sight.position["round"]
    facts = [str(sight.viewer)] if acting is not sight.viewer else []
    facts += [sight.money(game.cash[acting])] if acting in game.cash else []
    earned = sight.position["pending_revenue"]
    revenue = f" It has earned {sight.money(earned)}." if earned else ""
    return f"{acting} ({', '.join(facts)}) is to {round['task']}.{revenue}"


def _phase(sight: Sight) -> str:
    game, phase = sight.state, sight.state.phase
    facts = [f"Phase {phase.name}: {train_supply.phase_rules(phase)}."] if game.rules.setup.phases else []
    if sight.state.rules.setup.money.bank is not None:
        facts.append(f"Bank {sight.money(game.cash[BANK])}{', broken' if game.bank_broken else ''}.")
    facts += [f"{heading} {text}." for heading, text in sight.figures.of(BANK).items()]
    if game.ending and not game.finished:
        facts.append(f"The end has been triggered ({game.ending.reason.replace('_', ' ')}).")
    return " ".join(facts)


def _show_players(terminal: Terminal, sight: Sight) -> None:
    game = sight.state
    rows: dict[Entity, list[object]] = {}
    for each in standings.players(game):
        player = each.player
        count = standings.certificates_text(game, player)
        held = (
            f"{corporation}{'*' if game.owner[corporation] is player else ''}:{percent}"
            for corporation in game.corporations
            if (percent := game.percent[corporation].get(player))
        )
        name = f"{player} (bankrupt)" if player in game.bankrupt else player
        rows[player] = [name, each.cash, each.worth, count, " ".join(held), _privates(game, player)]
    _table_with_figures(
        terminal, sight, ["Player", "Cash", "Worth", "Certs", "Shares % (* president)", "Companies"], rows
    )


def _privates(game: State, holder: Entity) -> str:
    """Each with its income."""
    incomes = [(short_name(company), game.terms[company].revenue) for company in game.privates[holder]]
    separator = ", " if any(" " in name for name, _ in incomes) else " "
    return separator.join(f"{name}(+{income})" if income else name for name, income in incomes)


def _show_shares(terminal: Terminal, game: State, operators: Iterable[Operator]) -> None:
    corporations = market.by_share_price(game, [each for each in operators if isinstance(each, Corporation)])
    sizes_differ = len({game.charter[each].total_shares for each in corporations} | {10}) > 1
    rows: list[list[object]] = []
    for each in corporations:
        held, offerer, par = game.percent[each], certificates.ipo_holder(game, each), market.par_cell(game, each)
        offering, treasury = held.get(offerer), None if offerer is each else held.get(each)
        if (offering or treasury or held.get(POOL)) and standings.has_shares_to_show(game, each):
            unsold = f"{offering}% at {par.price}" if offering and par else f"{offering}%" if offering else ""
            size = game.charter[each].total_shares if sizes_differ else None
            stakes = [f"{percent}%" if percent else "" for percent in (treasury, held.get(POOL))]
            price = game.price[each].price if each in game.price else None
            rows.append([each, size, price, unsold, *stakes, "" if each in game.floated else "not floated"])
    filled_table(terminal, ["On offer", "Shares", "Price", "Offering", "Treasury", "Market", ""], rows)


def _show_operators(terminal: Terminal, sight: Sight, operators: Iterable[standings.OperatorStanding]) -> None:
    """In the order of this operating round, or else by price."""
    game, by_operator = sight.state, {each.operator: each for each in operators}
    order = [each for each in game.order if isinstance(each, Operator) and each in by_operator]
    order += [each for each in market.by_share_price(game, by_operator) if each not in order]
    rows: dict[Entity, list[object]] = {}
    for operator in order:
        each, run = by_operator[operator], game.last_run.get(operator)
        fleet = " ".join(each.trains)
        limit = standings.limit_text(trains.limit(game, operator)) if operator in game.floated else ""
        earned = run.takings.revenue if run else 0
        rows[operator] = [
            f"{operator}{'<' if operator is game.operator else ''}",
            each.president,
            each.price,
            each.cash,
            f"{fleet or '-'} {limit}".rstrip() if game.rules.trains else "",
            each.tokens_left if game.tokens[operator] else "",
            f"{earned}{'' if run.dividend == 'payout' else run.dividend[0]}" if run and earned else "",
            _privates(game, operator),
        ]
    headings = ["Corp", "President", "Price", "Cash", "Trains", "Tokens", "Ran", "Companies"]
    _table_with_figures(terminal, sight, headings, rows)


def _table_with_figures(
    terminal: Terminal, sight: Sight, headings: list[str], rows: Mapping[Entity, list[object]]
) -> None:
    """The title's own figures go before the last column or, if they would crowd it, in a table of their own."""
    figures = {entity: sight.figures.of(entity) for entity in rows}
    own = list(dict.fromkeys(heading for each in figures.values() for heading in each))
    cells = {entity: [each.get(heading) for heading in own] for entity, each in figures.items()}
    if len(own) <= _MOST_FIGURES_BESIDE:
        joined = [[*row[:-1], *cells[entity], row[-1]] for entity, row in rows.items()]
        filled_table(terminal, [*headings[:-1], *own, headings[-1]], joined)
    else:
        filled_table(terminal, headings, list(rows.values()))
        filled_table(terminal, [headings[0], *own], [[entity, *each] for entity, each in cells.items() if any(each)])
