"""In phase 4 the railways of Tuscany merge."""

from dataclasses import dataclass

from convert18.kit import (
    Corporation,
    Entity,
    Rulebook,
    State,
    market,
    operators,
    override,
    ownership,
    turns,
)
from convert18.mechanics import merging
from convert18.rules.g_1841 import agenda, control, mergers
from convert18.rules.g_1841.exchange import Merger
from convert18.rules.g_1841.secession import is_first_edition, train_buyer
from convert18.rules.g_1841.transformation import Transformation


def tuscan_railways_merge(book: Rulebook) -> None:
    book.on_event("tuscan_merge", lambda game: agenda.begin(game, TuscanMerger(train_buyer(game))))


@dataclass(frozen=True)
class TuscanMerger(agenda.Item):
    """It takes two of the three. The minors first become one major, which borrows a charter."""

    buyer: Entity

    @override
    def settle(self, game: State) -> None:
        named = game.rules.corporations
        major, heir = named["SSFL"], named["SFLi"]
        minors = [each for each in (named["SFLP"], named["SFMA"]) if each in game.started]
        members = [*minors, major] if major in game.started else minors
        if len(members) < 2:
            merging.retire(game, heir)
            return
        decider = ownership.player_behind(game, market.by_share_price(game, members)[0]) or self.buyer
        may_run = not is_first_edition(game) or "sfli_run_variant" in game.rules.setup.optional_rules
        if may_run and not any(each in game.order[: game.position + 1] for each in members):
            agenda.do_next(game, LateTurn(heir))
        if major not in members:
            agenda.do_next(game, *mergers.plan_merger(Merger((minors[0], minors[1]), heir, decider, is_tuscan=True)))
            return
        interim = next(iter(mergers.free_majors(game)), named["Holding"])
        agenda.do_next(game, *mergers.plan_merger(Merger((interim, major), heir, decider, is_tuscan=True)))
        if len(minors) == 1:
            agenda.do_next(
                game, Transformation(minors[0], interim, decider), mergers.Completion((minors[0],), interim, 2)
            )
        else:
            first = Merger((minors[0], minors[1]), interim, decider, is_tuscan=True, is_interim=True)
            agenda.do_next(game, *mergers.plan_merger(first))


@dataclass(frozen=True)
class LateTurn(agenda.Item):
    corporation: Corporation

    @override
    def settle(self, game: State) -> None:
        control.SPENT[game] -= {self.corporation}
        turns.reorder(game, (*game.order, self.corporation), turns.current(game))
        operators.reorder_remaining_operators(game)
