"""The cattle and the port, whose markers outlast their companies."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Assign,
    AssignStep,
    Bonus,
    Company,
    Hex,
    Operator,
    Rulebook,
    State,
    Train,
    as_operator,
    companies,
    markers,
    override,
    routes,
)

_CATTLE, _OPEN_PORT, _CLOSED_PORT = "SCC", "GSC", "GSCᶜ"
_WORTH = {_CATTLE: (10, 0), _OPEN_PORT: (20, 10), _CLOSED_PORT: (20, 0)}  # To its owner, and to the others.


def cattle_and_port(book: Rulebook) -> None:
    book.use_steps(Assign=MarkerStep)
    book.adjust(routes.route_bonuses, _marker_bonuses)
    book.on_event("remove_tokens", _remove_markers)


def _marked_hexes(game: State) -> Iterator[tuple[str, Hex]]:
    for place, names in game.markers.items():
        if isinstance(place, Hex):
            yield from ((marker, place) for marker in _WORTH if marker in names)


def _marker_bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    bonuses = list(others)
    for marker, hex in _marked_hexes(game):
        to_owner, to_others = _WORTH[marker]
        if amount := to_owner if markers.is_marked(game, operator, marker) else to_others:
            bonuses.append(Bonus(amount, hex))
    return bonuses


def _remove_markers(game: State) -> None:
    for place in game.markers:
        for marker in _WORTH:
            markers.unmark(game, place, marker)


class MarkerStep(AssignStep):
    """The port's marker stays where it is put. To put it there again closes the port, and the company."""

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        company = action.entity
        port = dict(_marked_hexes(game)).get(_OPEN_PORT) if company.id == _OPEN_PORT else None
        if port is action.target:
            assert isinstance(company, Company)
            for place in (port, as_operator(game.owner[company])):
                markers.unmark(game, place, _OPEN_PORT)
                markers.mark(game, place, _CLOSED_PORT)
            game.note("The port at {} closes to other corporations", port)
            companies.close(game, company)
        elif port and not game.trusting:
            raise IllegalAction(f"the port is at {port}, and cannot move")
        else:
            super().on_assign(game, action)
