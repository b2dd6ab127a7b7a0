"""The Mesabi Range, open only to the holders of its four tokens. One is bought in place of a tile lay."""

from collections.abc import Collection, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Action,
    Choose,
    ChooseAbility,
    Company,
    CompanyTrackStep,
    Entity,
    GameVar,
    Hex,
    Leg,
    Offers,
    Operator,
    Pass,
    Player,
    Route,
    Rulebook,
    State,
    TrackStep,
    TurnVar,
    abilities,
    as_operator,
    companies,
    company_track,
    construction,
    money,
    override,
    reach,
    routes,
)
from convert18.mechanics.places import hex_named
from convert18.rules.g_1850.privates import BRIDGE_COMPANY, LAND_GRANT, MINING_COMPANY

MESABI_TOKEN_HOLDERS = GameVar[tuple[Entity, ...]](())
_HAS_BUILT = TurnVar(False)  # Whether the operator has used or declined its own tile lay.
_TOKENS, _PRICE, _ROYALTY = 4, 80, 40  # The royalty is the part of the price that the mining company's owner gets.
_BUY = "Buy Mesabi Token"


def mesabi_range(book: Rulebook) -> None:
    book.use_steps(Track=MesabiTrackStep, SpecialTrack=ExtraTrackStep)
    book.after(companies.sell_to_operator, _token_comes_with_the_mine)
    book.replace(reach.closed_track, _closed_track)
    book.replace(routes.route_objection, _trespass)
    book.adjust(company_track.lay_abilities, _after_the_ordinary_lay)


def _range(game: State) -> Hex:
    return hex_named(game, "Mesabi Range")


def _closed_track(game: State, operator: Operator) -> Collection[Leg]:
    return () if operator in MESABI_TOKEN_HOLDERS[game] else game.laid[_range(game)].legs


def _trespass(game: State, route: Route) -> str | None:
    if route.operator in MESABI_TOKEN_HOLDERS[game] or game.laid[_range(game)].stops[0] not in route.stops:
        return None
    return f"{route.operator} has no Mesabi token"


def _grant_token(game: State, corporation: Entity) -> None:
    MESABI_TOKEN_HOLDERS[game] += (corporation,)
    reach.forget(game)


def _token_comes_with_the_mine(game: State, company: Company, buyer: Entity, price: int) -> None:
    if company.id == MINING_COMPANY:
        game.note("{} gets a Mesabi token", buyer)
        _grant_token(game, buyer)


def _can_buy_token(game: State, corporation: Operator) -> bool:
    holders, mine = MESABI_TOKEN_HOLDERS[game], game.rules.companies[MINING_COMPANY]
    is_for_sale = len(holders) < _TOKENS and not isinstance(game.owner[mine], Player)
    if not is_for_sale or corporation in holders or game.cash[corporation] < _PRICE:
        return False
    return _range(game) in reach.of(game, corporation).edges


def _buy_token(game: State, corporation: Operator, choice: object) -> None:
    if choice != _BUY:
        raise IllegalAction(f"the only choice is {_BUY!r}")
    mine_owner = game.owner[game.rules.companies[MINING_COMPANY]]
    to_bank = _PRICE - _ROYALTY if mine_owner else _PRICE
    money.pay(game, corporation, to_bank)
    game.note("{} pays the bank {:$} for a Mesabi token", corporation, to_bank)
    if mine_owner:
        money.pay(game, corporation, _ROYALTY, mine_owner)
        game.note("{} pays {} a royalty of {:$}", corporation, mine_owner, _ROYALTY)
    _grant_token(game, corporation)


def _after_the_ordinary_lay(game: State, company: Company, usual: Sequence[Ability]) -> Sequence[Ability]:
    return usual if _HAS_BUILT[game] or company.id == BRIDGE_COMPANY else ()


class MesabiTrackStep(TrackStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and construction.next_lay(game, entity):
            if _can_buy_token(game, as_operator(entity)):
                yield from (Choose, Pass)

    @override
    def perform(self, game: State, action: Action) -> None:
        _HAS_BUILT[game] = True
        super().perform(game, action)

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        return [Choose(corporation, _BUY)]

    def on_choose(self, game: State, action: Choose) -> None:
        _buy_token(game, as_operator(action.entity), action.choice)
        construction.LAYS_USED[game] += 1


class ExtraTrackStep(CompanyTrackStep):
    """One of the land grant's lays may go on a Mesabi token too."""

    def spare_lay(self, game: State, entity: Entity) -> Ability | None:
        grant, operator = game.rules.companies[LAND_GRANT], game.operator
        if operator and entity in (grant, operator) and game.owner[grant] is operator and _HAS_BUILT[game]:
            if _can_buy_token(game, operator):
                return abilities.first_usable(game, grant, "tile_lay", times=("track",))
        return None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if self.spare_lay(game, entity):
            yield ChooseAbility

    def list_choose_ability(self, game: State, company: Entity) -> list[ChooseAbility]:
        return [ChooseAbility(company, _BUY)]

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        ability = self.spare_lay(game, action.entity)
        assert ability
        _buy_token(game, as_operator(game.operator), action.choice)
        abilities.use(game, ability)
