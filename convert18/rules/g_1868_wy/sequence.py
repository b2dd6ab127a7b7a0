"""The order of rounds: development before each operating round, and an export and the bust after each set."""

from collections.abc import Sequence

from convert18.kit import (
    Entity,
    Minor,
    OperatingRound,
    Operator,
    Round,
    Rulebook,
    State,
    TurnRound,
    companies,
    ending,
    events,
    market,
    operators,
    override,
    progress,
    schedule,
    standard,
)
from convert18.rules.g_1868_wy import booms, development
from convert18.rules.g_1868_wy.cards import DURANT, card
from convert18.rules.g_1868_wy.powers import BustStep, MarkerStep


def develop_operate_and_bust(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    book.set_round("development", DevelopmentRound([MarkerStep(), development.DevelopStep()]))
    book.set_round("bust", BustRound([BustStep()]))
    book.round("initial").on_end(lambda game: companies.close(game, card(game, DURANT)))
    book.round("development").on_begin(standard(companies.pay_revenues))
    book.round("bust").on_end(booms.settle_busts)
    book.replace(companies.pay_revenues, lambda game: None)
    book.replace(operators.operating_order, _railroads_by_price)
    book.replace(schedule.next_round, _next_round)

    book.on_event("trigger_endgame", _cut_set_short)
    book.end_when("phase_seven", lambda game: game.final_turn is not None)
    book.replace(ending.closes_operations, lambda game: game.round.name == "operating")
    book.adjust(ending.worth, lambda game, player, worth: 0 if player in game.bankrupt else worth)


class DevelopmentRound(TurnRound):
    """The coal companies develop in the players' order, and then the oil companies."""

    kind = "operating"
    title = "Development round"
    label = "DEV"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        by_player = "async_friendly" in game.rules.setup.optional_rules

        def place(developer: Minor) -> tuple[int, int]:
            seat, is_oil = game.players.index(development.backer(game, developer)), development.is_oil(game, developer)
            return (seat, is_oil) if by_player else (is_oil, seat)

        return sorted(filter(game.floated.__contains__, game.minors), key=place)


class BustRound(Round):
    """The last chance to save a city, before all that have lost their development bust."""

    kind = "operating"
    title = "Bust round"
    label = "BUST"


def _railroads_by_price(game: State) -> list[Operator]:
    return [*market.by_share_price(game, filter(game.floated.__contains__, game.corporations))]


def _cut_set_short(game: State) -> None:
    game.set_length, game.final_turn = game.round_number, game.turn + 1


def _next_round(game: State) -> None:
    number, is_last_set = game.round_number, game.turn == game.final_turn
    match game.round.name:
        case "initial":
            game.players = tuple(schedule.player_order(game, "most_cash"))
            game.tell(events.PriorityTaken(game.players[0]))
            schedule.begin_round(game, "stock", 1)
        case "stock":
            schedule.wrap_up(game)
            _develop_and_operate(game, 1)
        case "development":
            schedule.begin_round(game, "operating", number)
        case "operating" if game.final_turn is None and number < game.set_length:
            _develop_and_operate(game, number + 1)
        case "operating":
            if game.final_turn is None or (is_last_set and not _is_last_phase(game)):
                progress.export(game)
            schedule.begin_round(game, "bust", number)
        case "bust" if is_last_set:
            _develop_and_operate(game, number + 1)
        case _:
            game.turn += 1
            schedule.begin_round(game, "stock", 1)


def _develop_and_operate(game: State, number: int) -> None:
    schedule.begin_round(game, "operating" if _is_last_phase(game) else "development", number)


def _is_last_phase(game: State) -> bool:
    return game.phase is game.rules.phases[-1]
