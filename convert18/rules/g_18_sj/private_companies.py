"""The powers of the private companies."""

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Ability,
    Assign,
    AssignStep,
    BuyTrain,
    BuyTrainStep,
    Choose,
    Company,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Rulebook,
    State,
    Step,
    Train,
    TurnVar,
    Work,
    abilities,
    auction,
    board,
    certificates,
    companies,
    company_sales,
    construction,
    events,
    gifts,
    markers,
    opening,
    override,
    payouts,
    turns,
)
from convert18.rules.g_18_sj.icons import hexes_with

CANAL, SHIPPING_LINE = "GKB", "SB"
_ENGINEER, _PRIORITY_CARD, _ORE_COMPANY, _WORKS = "NE", "NEFT", "GC", "MV"
_ICONS = {CANAL: "GKB", SHIPPING_LINE: "port"}  # Of the hexes on which a company's markers may go.

_PRIORITY_SETTLED = RoundVar(False)
_ORE_LINE_BEGUN = GameVar(False)
_BOUGHT_EARLY = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _set_up_engineer)
    book.adjust(auction.opening_lots, lambda game, lots: [each for each in lots if each.id != _PRIORITY_CARD])
    book.after(company_sales.hand_out_gifts, _give_priority_card)
    book.adjust(certificates.certificate_count, lambda game, holder, count: count - owns(game, holder, _PRIORITY_CARD))
    book.use_steps(ChoosePriority=PriorityStep)

    book.use_steps(
        AssignGotaKanalbolaget=CanalStep, AssignSveabolaget=AssignStep, BuyTrainBeforeRunRoute=EarlyTrainStep
    )
    turn = book.round("operating").only_if("AssignSveabolaget", lambda game, entity: entity.id == SHIPPING_LINE)
    turn.only_if("BuyTrain", lambda game, entity: not _BOUGHT_EARLY[game])
    book.after(companies.close, _clear_map)

    book.after(construction.after_lay, _note_ore_line)
    book.after(payouts.settle, _end_ore_line)


def owns(game: State, holder: Entity, company: str) -> bool:
    return game.owner[game.rules.companies[company]] is holder


def canal_markers(game: State) -> dict[str, int]:
    """What each is worth, largest first."""
    names = [name for name in game.rules.constants["ASSIGNMENT_TOKENS"] if name.startswith(CANAL)]
    return {name: int(name.removeprefix(CANAL)) for name in names}


def _set_up_engineer(game: State) -> None:
    """It closes with the first train of the corporation whose presidency has been drawn for it."""
    engineer = game.rules.companies[_ENGINEER]
    if engineer in game.closed:
        companies.remove_from_game(game, game.rules.companies[_PRIORITY_CARD])
    for gift in gifts.gift_shares(game, engineer):
        closure = abilities.new(engineer, "close", when=("bought_train",), corporation=gift.corporation.id)
        abilities.grant(game, closure)


def _give_priority_card(game: State, company: Company, player: Entity) -> None:
    if company.id == _ENGINEER:
        companies.give(game, game.rules.companies[_PRIORITY_CARD], player)


def _clear_map(game: State, company: Company) -> None:
    if icon := _ICONS.get(company.id):
        for hex in hexes_with(game, icon):
            board.remove_icons(game, hex, icon)
            game.markers.pop(hex, None)


def _note_ore_line(game: State, work: Work) -> None:
    if work.layer.id == _ORE_COMPANY:
        _ORE_LINE_BEGUN[game] = True


def _end_ore_line(game: State, operator: Operator, kind: str) -> None:
    """Its second tile must be laid before the dividend that follows the first."""
    if _ORE_LINE_BEGUN[game]:
        _ORE_LINE_BEGUN[game] = False
        for ability in abilities.usable(game, game.rules.companies[_ORE_COMPANY], "tile_lay"):
            game.note("{} lays no more track", ability.holder)
            abilities.remove(game, ability)


class PriorityStep(Step):
    """Once in the game, the holder of the card may take the first turn of a stock round."""

    task = "take priority or wait"

    @override
    def is_active(self, game: State) -> bool:
        return not _PRIORITY_SETTLED[game] and self.actor(game) not in (None, game.players[0])

    @override
    def actor(self, game: State) -> Entity | None:
        return game.owner[game.rules.companies[_PRIORITY_CARD]]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, "activate"), Choose(player, "wait")]

    def on_choose(self, game: State, action: Choose) -> None:
        if action not in self.list_choose(game, action.entity):
            raise IllegalAction("the choice is activate or wait")
        _PRIORITY_SETTLED[game] = True
        if action.choice == "wait":
            game.tell(events.Declined(action.entity, "take priority"))
            return
        game.note("{} takes priority", action.entity)
        turns.give_turn_to(game, action.entity)
        companies.close(game, game.rules.companies[_PRIORITY_CARD])


class CanalStep(Step):
    """As soon as a corporation has bought the canal company, it places the markers, largest first."""

    task = "place a canal marker"
    blocks = False

    def ability(self, game: State, entity: Entity) -> Ability | None:
        return abilities.first_usable(game, entity, "assign_hexes") if owns(game, entity, CANAL) else None

    @override
    def waits(self, game: State) -> bool:
        return game.operator is not None and self.ability(game, game.operator) is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Assign,) if entity is game.operator and self.ability(game, entity) else ()

    def list_assign(self, game: State, corporation: Entity) -> list[Assign]:
        return [Assign(corporation, hex) for hex in hexes_with(game, _ICONS[CANAL]) if not game.markers.get(hex)]

    def on_assign(self, game: State, action: Assign) -> None:
        ability = self.ability(game, action.entity)
        assert ability
        if action not in self.list_assign(game, action.entity):
            raise IllegalAction("a canal marker goes on a canal hex that has none")
        markers.move_marker(game, list(canal_markers(game))[ability.uses], action.target, ())
        abilities.use(game, ability)


class EarlyTrainStep(BuyTrainStep):
    """Once in the game, the owner of the works buys from the depot before its run, and not after it."""

    task = "buy trains before its run"
    window = None

    def ability(self, game: State, buyer: Entity) -> Ability | None:
        return abilities.first_usable(game, buyer, "train_buy") if owns(game, buyer, _WORKS) else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        buyer = self.operator(game)
        return (BuyTrain, Pass) if entity is buyer and self.ability(game, buyer) and self.can_buy(game, buyer) else ()

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return []

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        if game.train_owner.get(action.train) is not DEPOT:
            raise IllegalAction("before its run, a corporation buys only from the depot")
        super().buy(game, buyer, action)
        game.has_run -= {action.train}
        _BOUGHT_EARLY[game] = True

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        if _BOUGHT_EARLY[game] and (ability := self.ability(game, self.operator(game))):
            abilities.use(game, ability)
