"""The cattle market: a marker that pays its owner, and while it is open pays everyone else half as much."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Assign,
    AssignStep,
    Bonus,
    ChooseAbility,
    Company,
    CompanyStep,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Rulebook,
    State,
    TokenStep,
    Train,
    abilities,
    closing,
    companies,
    markers,
    override,
    routes,
    tokens,
)

_COMPANY = "P3"
_OWNERS_BONUS, _OPEN_BONUS = 20, 10
_CLOSE = "Close Token"  # As game files name the choice.

_MARKET = GameVar[tuple[Hex, Entity | None] | None](None)  # Where it is, and whose.


def cattle_market(book: Rulebook) -> None:
    book.use_steps(Assign=AssignStep, SpecialChoose=_CloseStep, Token=TokenStep)
    book.replace(
        tokens.waits_for_station, lambda game, operator, waits: waits or game.owner[_company(game)] is operator
    )
    book.after_taking(Assign, _open)
    book.adjust(routes.route_bonuses, _cattle_bonus)
    book.on_event("remove_tokens", _remove)
    book.before(closing.close, _remove_with_owner)


def _company(game: State) -> Company:
    return game.rules.companies[_COMPANY]


def _cattle_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    market = _MARKET[game]
    if market is None or (operator is not market[1] and _company(game) in game.closed):
        return others
    return [*others, Bonus(_OWNERS_BONUS if operator is market[1] else _OPEN_BONUS, market[0])]


def _remove(game: State) -> None:
    if market := _MARKET[game]:
        markers.unmark(game, market[0], _COMPANY)
        _MARKET[game] = None


def _remove_with_owner(game: State, operator: Operator) -> None:
    if (market := _MARKET[game]) and market[1] is operator:
        _remove(game)


def _open(game: State, action: Assign) -> None:
    assert isinstance(action.target, Hex)
    _MARKET[game] = (action.target, game.owner[action.entity])
    abilities.grant(game, abilities.new(action.entity, "choose_ability", when=("token",)))


class _CloseStep(CompanyStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (ChooseAbility,) if entity is _company(game) and abilities.usable(game, entity, "choose_ability") else ()

    def list_choose_ability(self, game: State, company: Entity) -> list[ChooseAbility]:
        return [ChooseAbility(company, _CLOSE)]

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        if action.choice != _CLOSE and not game.trusting:
            raise IllegalAction(f"the only choice is {_CLOSE!r}")
        companies.close(game, _company(game))
