"""Companies and corporations that are left out of a game at random, and the stations that the latter leave behind."""

from collections.abc import Collection, Sequence

from convert18.kit import Corporation, Hex, State, abilities, certificates, chance, closing, companies, stations


def _draw(game: State, group: Sequence[str], count: int, spared: Collection[str]) -> list[str]:
    return chance.shuffled(game, [name for name in group if name not in spared])[:count]


def remove_companies(game: State, count: int, spared: Collection[str] = (), size: int | None = None) -> None:
    """So many from the orange group, and as many from the blue. Only the first `size` of each are in the box."""
    for group in ("ORANGE_GROUP", "BLUE_GROUP"):
        names = _draw(game, game.rules.constants[group][:size], count, spared)
        for company in game.companies:
            if company.name in names:
                game.note("{} is left out of this game", company)
                companies.remove_from_game(game, company)


def remove_corporations(game: State, group: str, count: int, spared: Collection[str] = ()) -> list[Corporation]:
    """Each still blocks its home."""
    symbols = _draw(game, game.rules.constants[group], count, spared)
    removed = [corporation for corporation in game.corporations if corporation.id in symbols]
    for corporation in removed:
        if game.charter[corporation].homes:
            stations.place_home_token(game, corporation)
        strike_off(game, corporation)
    certificates.update_certificate_limit(game)
    return removed


def strike_off(game: State, corporation: Corporation) -> None:
    """Take an unstarted corporation out of the game. Its stations stay, but nothing else is held for it."""
    game.note("{} is left out of this game", corporation)
    for reservation in abilities.usable(game, corporation, "reservation"):
        abilities.remove(game, reservation)
    closing.withdraw(game, corporation)


def second_home(game: State, corporation: Corporation) -> Hex | None:
    """The other hex that a removed corporation blocks, in a game with few players."""
    return game.rules.hexes.get(game.rules.constants["REMOVED_CORP_SECOND_TOKEN"].get(corporation.id))


def block_second_home(game: State, corporation: Corporation) -> None:
    hex, token = second_home(game, corporation), stations.next_token(game, corporation)
    if hex and token:
        stations.place(game, token, game.laid[hex].cities[0])
