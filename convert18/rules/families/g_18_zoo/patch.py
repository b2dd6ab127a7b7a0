"""The patch: it keeps one train from rusting, as a train that runs to a single city, until it is taken off."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Company,
    Corporation,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    RoundVar,
    Rulebook,
    RunRoutes,
    State,
    Step,
    Train,
    TurnVar,
    as_operator,
    companies,
    depot,
    opening,
    override,
    payouts,
    progress,
    reach,
    trains,
)
from convert18.rules.families.g_18_zoo import powers, tickets
from convert18.rules.families.g_18_zoo.powers import Choice, PowerStep

_PATCH = "PATCH"

PATCHED = GameVar[Train | None](None)  # It is set aside while the title's reserved train stands in for it.
SAVED_FROM_RUST = GameVar(False)  # The patched train then rusts as soon as the patch comes off.
ABOUT_TO_RUST = RoundVar[tuple[Train, ...]](())  # Those of which the patch's holder may yet save one.
RAN_PATCHED = TurnVar[Train | None](None)  # An obsolete train has not had its last run by that.
LEFT_WITHOUT_TRAIN = TurnVar(False)  # By taking the patch off, so that the corporation must go back and buy one.


def patch_rules(book: Rulebook) -> None:
    book.use_steps(TrainProtection=_RescueStep)
    book.round("operating").insert_after(tickets.SplitTicketStep, _PatchStep())
    book.after(opening.set_up, _set_stand_in_aside)
    book.replace(progress.age_trains, _age_trains)
    book.replace(payouts.retire_obsolete_trains, _retire_obsolete_trains)
    book.adjust(reach.can_run, lambda game, operator, usual: usual or runs_patched_train(game, operator))
    book.after_taking(RunRoutes, _note_run)


def _stand_in(game: State) -> Train:
    return next(train for train in reversed(game.rules.trains.values()) if train.front.extras["reserved"])


def _set_stand_in_aside(game: State) -> None:
    depot.remove(game, _stand_in(game))
    game.unbuyable |= {_stand_in(game)}


def runs_patched_train(game: State, operator: Operator) -> bool:
    return _stand_in(game) in game.trains[operator]


def _may_patch(game: State, corporation: Entity | None) -> bool:
    """A president's patch goes to the corporation when it is used, so that must have room for it."""
    holder = powers.holder(game, _PATCH)
    if PATCHED[game] or not holder or not isinstance(corporation, Corporation):
        return False
    return holder is corporation or (holder is game.owner[corporation] and powers.has_room(game, corporation))


def _age_trains(game: State, newcomer: Train, buyer: Operator | None) -> None:
    for train in progress.outdated_by(game, newcomer):
        if progress.rusts(game, train, newcomer):
            _wear_out(game, train)
        else:
            progress.make_obsolete(game, train)


def _retire_obsolete_trains(game: State, operator: Operator) -> None:
    for train in game.trains[operator]:
        if train in game.obsolete and train is not RAN_PATCHED[game]:
            _wear_out(game, train)


def _wear_out(game: State, train: Train) -> None:
    if train not in ABOUT_TO_RUST[game] and _may_patch(game, game.train_owner[train]):
        ABOUT_TO_RUST[game] += (train,)
    else:
        progress.rust(game, train)


def _note_run(game: State, action: RunRoutes) -> None:
    if runs_patched_train(game, as_operator(action.entity)):
        RAN_PATCHED[game] = PATCHED[game]


def _put_on(game: State, train: Train) -> None:
    owner, patch = as_operator(game.train_owner[train]), game.rules.companies[_PATCH]
    PATCHED[game] = train
    depot.remove(game, train)
    depot.give(game, _stand_in(game), owner)
    companies.give(game, patch, owner)
    game.note("{} puts {} on its {} train", owner, patch, trains.model(game, train).name)


def _take_off(game: State, owner: Corporation, train: Train) -> None:
    PATCHED[game] = None
    powers.close(game, _PATCH)
    depot.remove(game, _stand_in(game))
    depot.give(game, train, owner)
    model, reached = trains.model(game, train), {phase.name for phase in game.rules.phases[: game.phase.index + 1]}
    game.note("{} has its {} train back", owner, model.name)
    if SAVED_FROM_RUST[game] or reached.intersection(model.rusts_on):
        progress.rust(game, train)
    elif reached.intersection(model.obsolete_on):
        progress.make_obsolete(game, train)
    LEFT_WITHOUT_TRAIN[game] = not game.trains[owner]


class _PatchStep(PowerStep):
    """In its turn a corporation may put the patch on any of its trains, or take it off for good."""

    @override
    def ways(self, game: State, company: Company) -> list[Choice]:
        corporation = powers.corporation_at_work(game) if company.id == _PATCH and not ABOUT_TO_RUST[game] else None
        if corporation and PATCHED[game] and game.owner[company] is corporation:
            return [{"type": "remove_bandage", "corporation": corporation.id}]
        if corporation and _may_patch(game, corporation):
            return [{"type": "patch", "train_id": train.id} for train in game.trains[corporation]]
        return []

    @override
    def use(self, game: State, company: Company, choice: Choice) -> None:
        corporation = powers.corporation_at_work(game)
        assert corporation
        if train := PATCHED[game]:
            _take_off(game, corporation, train)
        else:
            _put_on(game, next(each for each in game.trains[corporation] if each.id == choice["train_id"]))


class _RescueStep(Step):
    """The patch's holder may save one of the trains that are about to rust."""

    task = "choose a train to patch"
    blocks = False

    @override
    def actor(self, game: State) -> Entity | None:
        return powers.holder(game, _PATCH) if ABOUT_TO_RUST[game] else None

    @override
    def waits(self, game: State) -> bool:
        return bool(ABOUT_TO_RUST[game])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is self.actor(game) else ()

    def _savable(self, game: State) -> list[Train]:
        return [train for train in ABOUT_TO_RUST[game] if isinstance(game.train_owner.get(train), Corporation)]

    def list_choose(self, game: State, holder: Entity) -> list[Choose]:
        return [Choose(holder, train.id) for train in self._savable(game)]

    def on_choose(self, game: State, action: Choose) -> None:
        saved = next((train for train in self._savable(game) if train.id == action.choice), None)
        if saved is None:
            raise IllegalAction(f"the patch can save only {' or '.join(map(str, self._savable(game)))}")
        SAVED_FROM_RUST[game] = True
        _put_on(game, saved)
        self._rust_the_rest(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        super().on_pass(game, action)
        self._rust_the_rest(game)

    def _rust_the_rest(self, game: State) -> None:
        for train in ABOUT_TO_RUST[game]:
            if train is not PATCHED[game]:
                progress.rust(game, train)
        ABOUT_TO_RUST[game] = ()
