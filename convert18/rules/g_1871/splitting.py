"""A president may split a branch off a corporation, and give it some of the stations, trains and cash."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    Certificate,
    Choose,
    Corporation,
    Entity,
    Offers,
    RoundVar,
    Rulebook,
    State,
    Step,
    Token,
    certificates,
    companies,
    depot,
    events,
    market,
    money,
    operators,
    override,
    presidency,
    presumed_routes,
    reach,
    snapshot,
    stations,
    trains,
    turns,
)
from convert18.mechanics import moves, token_merging
from convert18.mechanics.moves.stock import Split
from convert18.rules.g_1871 import lines, peir, tranches

_LEAST_STAKE = 40
_DONE = "done"
_Stage = Literal["branch", "stations", "par", "trains", "cash", "company"]


class _Split(NamedTuple):
    parent: Corporation
    branch: Corporation  # The parent, until one is chosen.
    stage: _Stage


_IN_HAND = RoundVar[_Split | None](None)


def corporations_split(book: Rulebook) -> None:
    moves.use(book, Split)
    book.use_steps(SplitCorporation=_SplitStep)
    book.adjust(snapshot.move_words, _choice_in_words)


def can_split(game: State, corporation: Corporation, player: Entity) -> bool:
    if game.owner[corporation] is not player or corporation not in game.started:
        return False
    is_large = len(stations.cities_of(game, corporation)) > 1
    return (
        is_large and certificates.percent_held(game, player, corporation) >= _LEAST_STAKE and tranches.has_place(game)
    )


def begin(game: State, corporation: Corporation, player: Entity) -> None:
    if not can_split(game, corporation, player):
        raise IllegalAction(f"a split takes a president with {_LEAST_STAKE}%, two stations, and a place in a tranche")
    game.note("{} splits {}", player, corporation)
    _IN_HAND[game] = _Split(corporation, corporation, "branch")
    if reach.needs_train(game, corporation):
        presumed_routes.see(game, corporation)


def _spare_stations(game: State, parent: Corporation) -> list[Token]:
    """Any but its home, and never its last."""
    placed = token_merging.placed_tokens(game, [parent])
    return [each for each in placed if len(placed) > 1 and game.placed[each].hex.id not in game.charter[parent].homes]


def _options(game: State, split: _Split) -> dict[str | int, str]:
    """Each choice as game files give it, and in words."""
    parent, branch, stage = split
    match stage:
        case "branch":
            unused = (each for each in game.corporations if each not in game.started and each not in lines.DRAWN[game])
            return {each.id: each.name for each in unused if not peir.is_railway(each)}
        case "stations":
            spare: dict[str | int, str] = {
                game.tokens[parent].index(each): f"the station on {game.placed[each].hex}"
                for each in _spare_stations(game, parent)
            }
            return spare | {_DONE: "no more stations"} if stations.cities_of(game, branch) else spare
        case "par":
            return {
                cell.id: f"a par price of {money.as_text(game, cell.price)}"
                for cell in operators.par_cells(game, branch)
            }
        case "trains":
            owned = game.trains[parent]
            return {**{each.id: f"train {each}" for each in owned}, _DONE: "no more trains"}
        case "cash":
            return {amount: money.as_text(game, amount) for amount in range(game.cash[parent] + 1)}
        case "company":
            return {"yes": game.privates[parent][0].name, "no": "no company"}


def _choice_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    split = _IN_HAND[game]
    if split is None or not isinstance(action, Choose):
        return usual
    words = money.as_text(game, action.choice) if split.stage == "cash" else _options(game, split)[action.choice]
    return ("choose the branch" if split.stage == "branch" else f"give {split.branch}"), words


def _exchange_shares(game: State, parent: Corporation, branch: Corporation) -> None:
    """Half of each holding goes to the parent's treasury for as many shares of the branch, whose others pay it par."""
    president = game.owner[parent]
    assert president
    operators.amend(game, parent, capitalization="incremental")
    game.started |= {branch}
    _exchange(game, president, parent, 2, certificates.held(game, POOL, branch)[:1])
    presidency.appoint(game, branch, president)
    for holder in (*game.players, *snapshot.unseated_players(game), POOL):
        count = sum([not cert.president for cert in certificates.held(game, holder, parent)]) // 2
        _exchange(game, holder, parent, count, certificates.held(game, POOL, branch)[:count])
    capital = game.price[branch].price * certificates.shares_held(game, POOL, branch)
    game.note("{} receives {:$} for its shares in the market", branch, capital)
    money.pay(game, BANK, capital, branch)
    operators.check_float(game, branch)


def _exchange(game: State, holder: Entity, parent: Corporation, count: int, new: Sequence[Certificate]) -> None:
    if new:
        old = [cert for cert in certificates.held(game, holder, parent) if not cert.president][:count]
        game.note("{} exchanges {}% of {} for {}", holder, Bundle.of(holder, *old).percent, parent, new[0].corporation)
        certificates.hand_over(game, old, holder, parent)
        certificates.hand_over(game, new, POOL, holder)


class _SplitStep(Step):
    task = "say what goes to the branch"

    @override
    def is_active(self, game: State) -> bool:
        return _IN_HAND[game] is not None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def split(self, game: State) -> _Split:
        split = _IN_HAND[game]
        assert split
        return split

    def list_choose(self, game: State, player: Entity) -> list[Choose]:
        return [Choose(player, choice) for choice in _options(game, self.split(game))]

    def on_choose(self, game: State, action: Choose) -> None:
        split = self.split(game)
        choice = str(action.choice)
        if choice not in (options := list(map(str, _options(game, split)))):
            allowed = f"from 0 to {options[-1]}" if split.stage == "cash" else " or ".join(options)
            raise IllegalAction(f"the choice of {split.stage} is {allowed}")
        self._take(game, split, choice)

    def _take(self, game: State, split: _Split, choice: str) -> None:
        parent, branch, stage = split
        following: _Stage | None
        if stage == "branch":
            branch, following = game.rules.corporations[choice], "stations"
            game.note("The branch is {}", branch.name)
        elif stage == "stations":
            if choice != _DONE:
                old = game.tokens[parent][int(choice)]
                token_merging.exchange(game, old, stations.unplaced(game, branch)[0])
                stations.strike_off(game, parent, old)
            following = "stations" if choice != _DONE and _spare_stations(game, parent) else "par"
        elif stage == "par":
            market.set_par(game, branch, game.rules.market.cells[choice])
            game.tell(events.Started(turns.current(game), branch, game.price[branch].price))
            operators.after_par(game, branch)
            _exchange_shares(game, parent, branch)
            following = "trains"
        elif stage == "trains":
            for train in (each for each in game.trains[parent] if each.id == choice):
                game.note("{} gives {} a {} train", parent, branch, trains.model(game, train).name)
                depot.give(game, train, branch)
            following = "trains" if choice != _DONE and game.trains[parent] else "cash"
        elif stage == "cash":
            game.note("{} gives {} {:$}", parent, branch, int(choice))
            money.pay(game, parent, int(choice), branch)
            following = "company" if game.privates[parent] else None
        else:
            for company in game.privates[parent] if choice == "yes" else ():
                game.note("{} gives {} {}", parent, branch, company)
                companies.give(game, company, branch)
            following = None
        _IN_HAND[game] = later = following and _Split(parent, branch, following)
        # The site takes a lone first station by itself, and a lone par price once the stations have run out.
        if later and following != stage and stage in ("branch", "stations") and choice != _DONE:
            if len(options := _options(game, later)) == 1:
                self._take(game, later, str(*options))
