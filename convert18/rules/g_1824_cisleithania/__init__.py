"""1824 Cisleithania: the Austrian half of the map. Two players draft the minors, and one railway pays like a bond."""

from collections.abc import Sequence

from convert18.kit import Bonus, Operator, Rulebook, State, Train, routes
from convert18.rules.families import g_1824 as family
from convert18.rules.g_1824_cisleithania import bond, draft, two_players

FINGERPRINT = "a423e89104c3d56c"

_BUKOWINA_BONUS = 50


def rules(book: Rulebook) -> None:
    family.shared_rules(book)
    book.round("operating").remove("Bankrupt")
    book.keep_standard("Token")
    book.use_steps(BondToken=bond.BondStation)
    book.replace(routes.route_bonuses, _bukowina)
    if book.players == 2:
        two_players.box_for_two(book)
        draft.stacks_and_builders(book)
        bond.bond_railway(book)


def _bukowina(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    places = game.rules.constants
    return [Bonus(_BUKOWINA_BONUS, places["BUKOWINA_SOURCES"], places["BUKOWINA_TARGETS"])]
