"""Corporations of five shares that convert to ten: by choice at the start of a turn, and in the end by force."""

from convert18.kit import (
    Certificate,
    Convert,
    Corporation,
    Entity,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    certificates,
    operators,
    override,
    rule,
)

__all__ = ["LARGE", "SMALL", "convert", "five_shares_to_ten", "grow", "is_small"]

SMALL, LARGE = "five_share", "ten_share"  # The types of corporation, by which phases give their train limits.


def five_shares_to_ten(book: Rulebook) -> None:
    """A title that adds money or tokens listens to `convert`."""
    if book.has_step("Convert"):
        book.use_steps(Convert=ConvertStep)
    book.on_event("forced_conversions", convert_all)


def grow(game: State, corporation: Corporation, shares: int) -> None:
    """Each certificate keeps its number of shares, and the new ones go to the treasury."""
    before, unit = game.charter[corporation], 100 // shares
    for holder, certs in game.certs[corporation].items():
        resized = [cert._replace(percent=cert.percent // before.share_percent * unit) for cert in certs]
        certificates.set_held(game, holder, corporation, resized)
    new = [Certificate(corporation, number, unit) for number in range(before.total_shares - 1, shares - 1)]
    certificates.set_held(game, corporation, corporation, (*certificates.held(game, corporation, corporation), *new))
    operators.amend(game, corporation, share_percent=unit, president_percent=2 * unit)
    game.note("{} now has {} shares", corporation, shares)


def is_small(game: State, corporation: Corporation) -> bool:
    """Whether a corporation has yet to convert."""
    return game.charter[corporation].type == SMALL


@rule
def convert(game: State, corporation: Corporation) -> None:
    """A corporation of five shares becomes one of ten."""
    grow(game, corporation, 10)
    operators.amend(game, corporation, type=LARGE)


def convert_all(game: State) -> None:
    for corporation in game.corporations:
        if is_small(game, corporation):
            convert(game, corporation)


class ConvertStep(Step):
    """Open to a corporation that has operated before."""

    task = "convert to ten shares"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Corporation) and is_small(game, entity):
            if entity in game.last_run and "may_convert" in game.phase.status:
                return (Convert, Pass)
        return ()

    def on_convert(self, game: State, action: Convert) -> None:
        assert isinstance(action.entity, Corporation)
        convert(game, action.entity)
        self.finish(game)
