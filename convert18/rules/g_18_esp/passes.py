"""A mountain pass is blocked until someone pays to open it. Its second station pays the owner of the first."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Ability,
    Action,
    Choose,
    ChooseAbility,
    Entity,
    Hex,
    Offers,
    Operator,
    Rulebook,
    State,
    Step,
    Stop,
    Token,
    TrackAndTokenStep,
    TurnVar,
    as_operator,
    companies,
    money,
    opening,
    override,
    reach,
    refuse_if,
    snapshot,
    stations,
    tokens,
    turns,
)
from convert18.mechanics import special_steps
from convert18.mechanics.dividends import is_minor
from convert18.rules.g_18_esp import regions

_BARRIER = "barrier"  # A kind of token.
_HAS_OPENED = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.use_steps(Track=TrackAndTokenStep, SpecialChoose=special_steps.SpecialChooseStep)
    book.round("operating").insert_before(TrackAndTokenStep, OpenPassStep())
    book.replace(tokens.waits_for_station, lambda game, operator, usual: usual or _may_open(game, operator))
    book.after(tokens.after_placing, _pay_the_first_comer)
    book.after(opening.set_up, _block)
    book.replace(special_steps.ability_choices, _company_choices)
    book.replace(special_steps.make_choice, _open_by_company)
    book.adjust(snapshot.move_words, _word_the_opening)


def _block(game: State) -> None:
    mountains = Operator("The mountains")
    for city in [city for city in game.slots if regions.is_pass(game, city.hex)]:
        for _ in stations.open_slots(game, city):
            stations.put(game, Token(mountains, 0, _BARRIER), city)


def _barriers(game: State, hex: Hex) -> list[Token]:
    return [token for token in stations.tokens_in(game, game.laid[hex].cities[0]) if token.kind == _BARRIER]


def _openable(game: State, operator: Operator, *, by_company: bool = False) -> dict[str, int]:
    """The blocked passes that an operator's track leads to, with what each costs."""
    constants, costs = game.rules.constants, {}
    for name in constants["MOUNTAIN_PASS_TOKEN_HEXES"] if "mountain_pass" in game.phase.status else ():
        if _barriers(game, hex := game.rules.hexes[name]) and hex in reach.of(game, operator).edges:
            cost = constants["MOUNTAIN_PASS_TOKEN_COST"][name]
            discount = cost if name == constants["P4_HEX"] else constants["P4_DISCOUNT"]
            costs[name] = cost - discount * by_company
    return costs


def _open(game: State, operator: Operator, name: str, cost: int) -> None:
    money.pay(game, operator, cost)
    game.note("{} opens the pass on {} for {:$}", operator, name, cost)
    for token in _barriers(game, game.rules.hexes[name]):
        stations.lift(game, token)


def _may_open(game: State, operator: Operator) -> bool:
    return not _HAS_OPENED[game] and not is_minor(game, operator) and bool(_openable(game, operator))


class OpenPassStep(Step):
    """While it builds, a major may open one pass. The choice is its hex."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_building = entity is self.actor(game) and isinstance(turns.waiting_step(game), TrackAndTokenStep)
        return (Choose,) if is_building and _may_open(game, as_operator(entity)) else ()

    def list_choose(self, game: State, major: Operator) -> list[Choose]:
        return [Choose(major, name) for name, cost in _openable(game, major).items() if cost <= game.cash[major]]

    def on_choose(self, game: State, action: Choose) -> None:
        major, name = as_operator(action.entity), str(action.choice)
        refuse_if(None if action in self.list_choose(game, major) else f"{major} cannot open a pass there")
        _open(game, major, name, _openable(game, major)[name])
        _HAS_OPENED[game] = True


def _pay_the_first_comer(game: State, operator: Operator, token: Token, city: Stop) -> None:
    for first in (each for each in stations.tokens_in(game, city) if each is not token):
        if regions.is_pass(game, city.hex):
            money.pay(game, BANK, share := game.rules.constants["MOUNTAIN_SECOND_TOKEN_COST"], first.owner)
            game.note("{:$} of that goes to {}, which was first on the pass", share, first.owner)


def _company_choices(game: State, ability: Ability) -> Sequence[str]:
    owner = as_operator(game.owner[ability.holder])
    return [name for name, cost in _openable(game, owner, by_company=True).items() if cost <= game.cash[owner]]


def _open_by_company(game: State, ability: Ability, choice: str) -> None:
    owner = as_operator(game.owner[ability.holder])
    _open(game, owner, choice, _openable(game, owner, by_company=True)[choice])
    companies.close(game, game.rules.companies[ability.holder.id])


def _word_the_opening(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if (
        isinstance(action, Choose | ChooseAbility)
        and action.choice in game.rules.constants["MOUNTAIN_PASS_TOKEN_HEXES"]
    ):
        return "open a pass", str(action.choice)
    return usual
