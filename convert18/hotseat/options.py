"""The next question's choices, each with what a player would want to know before taking it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from convert18.engine.actions import (
    Action,
    Bid,
    BuyCompany,
    BuyShares,
    LayTile,
    Par,
    Pass,
    PlaceToken,
    Priced,
    RunRoutes,
)
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import Company
from convert18.hotseat import companies, tile_art
from convert18.hotseat.menu import Option
from convert18.hotseat.questions import Answer, Choice, in_words, settled
from convert18.hotseat.sight import Sight

_MOST_WITH_NOTES = 24


def options(sight: Sight, branches: Mapping[Answer, Sequence[Choice]]) -> list[Option]:
    return [_option(sight, answer, left, len(branches) <= _MOST_WITH_NOTES) for answer, left in branches.items()]


def is_drawn_next(answer: Answer, left: Sequence[Choice]) -> bool:
    """Whether a later question must show the tile, even if it has one answer."""
    return isinstance(left[0].action, LayTile) and answer.question in ("Action", "Hex")


def _option(sight: Sight, answer: Answer, left: Sequence[Choice], has_room: bool) -> Option:
    action = left[0].action
    if is_drawn_next(answer, left):
        return Option(answer.text + (_ground(sight, action) if answer.question == "Hex" else ""))
    shared, rest = settled(left)
    given, is_last = [answer, *shared], not any(choice.answers for choice in rest)
    text = in_words(given)
    if isinstance(action, LayTile | PlaceToken):
        cost = _cost(sight, action) if is_last else ""
        is_drawn = isinstance(action, LayTile) and (answer.question == "Tile" or isinstance(answer.about, Tile))
        return Option(text + cost, picture=_picture(sight, action) if is_drawn else ())
    if is_last and action.consent:
        text += f", if {action.consent} agrees"
    if answer.question == "Action" and isinstance(action, BuyCompany):
        return Option(text)  # It stays on offer for a whole turn.
    notes = [companies.summary(sight, each.about) for each in given if isinstance(each.about, Company)]
    if is_last and has_room and not notes and not isinstance(action, Priced | Bid | BuyShares | Par | Pass | RunRoutes):
        notes = [f"{line}." for line in sight.news(after)] if (after := sight.after(action)) else []
    return Option(text, " ".join(notes).strip())


def _picture(sight: Sight, action: Action) -> tile_art.Picture:
    assert isinstance(action, LayTile)
    return tile_art.picture(action.tile, action.hex, sight.state.rules.setup.layout)


def _ground(sight: Sight, action: Action) -> str:
    """What lies on the hex now."""
    assert isinstance(action, LayTile)
    laid = sight.state.laid[action.hex]
    facts = [] if laid.preprinted else [f"tile {laid.tile.name}"]
    if laid.tile.cost:
        facts.append(" ".join([*laid.tile.terrain, sight.money(laid.tile.cost)]))
    return f": {', '.join(facts)}" if facts else ""


def _cost(sight: Sight, action: Action) -> str:
    game, after = sight.state, sight.after(action)
    payer = game.owner[action.entity] if isinstance(action.entity, Company) else action.entity
    if after is None or payer not in game.cash:
        return ""
    cost = game.cash[payer] - after.cash.get(payer, 0)
    return f", {'costs' if cost > 0 else 'earns'} {sight.money(abs(cost))}" if cost else ""
