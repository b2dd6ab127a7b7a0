"""Minors that come with the private company of the same name."""

from convert18.kit import BANK, Company, Entity, Minor, Rulebook, State, company_sales, depot, events, money, stations

__all__ = ["equip", "minor_of", "minors_come_with_companies"]


def minors_come_with_companies(book: Rulebook, *, with_treasury: bool = False) -> None:
    """The player who buys the company runs the minor, which may start with the treasury on the company's card."""
    treasuries = {card.sym: card.treasury if with_treasury else 0 for card in book.setup.companies}

    def start(game: State, company: Company, player: Entity) -> None:
        if minor := minor_of(game, company):
            game.owner[minor] = player
            game.floated |= {minor}
            money.pay(game, BANK, treasuries[company.id], minor)
            game.tell(events.Floated(minor, treasuries[company.id]))

    book.after(company_sales.hand_out_gifts, start)


def minor_of(game: State, company: Company) -> Minor | None:
    """A company's minor, while that is in the game."""
    return next((minor for minor in game.minors if minor.id == company.id), None)


def equip(game: State) -> None:
    """At set-up each minor gets its home station and the depot's next train, which nobody may buy from it."""
    for minor in game.minors:
        train = game.upcoming[0]
        depot.give(game, train, minor)
        game.unbuyable |= {train}
        stations.place_home_token(game, minor)
