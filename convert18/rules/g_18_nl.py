"""18NL: two companies fall in price, P2 places a station where there is no track, and NZO's home waits for it."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Company,
    CompanyTokenStep,
    Entity,
    Hex,
    Operator,
    Rulebook,
    State,
    Stop,
    TokenStep,
    TrackStep,
    WaterfallAuctionStep,
    abilities,
    auction,
    stations,
    tokens,
    upgrades,
)

FINGERPRINT = "6e3493dd623fb714"


def rules(book: Rulebook) -> None:
    book.use_steps(
        WaterfallAuction=WaterfallAuctionStep, SpecialToken=CompanyTokenStep, Track=TrackStep, Token=TokenStep
    )
    book.adjust(auction.lot_to_mark_down, _then_the_second_cheapest)
    book.adjust(tokens.ability_cities, _only_without_track)
    book.replace(tokens.waits_for_station, _or_for_remote_token)
    book.adjust(upgrades.blocker, _nzo_blocks_its_home)


def _then_the_second_cheapest(game: State, usual: Company | None) -> Company | None:
    second = sorted(game.companies, key=lambda company: game.terms[company].value)[1]
    return second if auction.LOTS[game][0] is second else usual


def _only_without_track(game: State, operator: Operator, ability: Ability, cities: Sequence[Stop]) -> Sequence[Stop]:
    return [
        city for city in cities if not city.laid.tile.paths and not upgrades.blocker(game, city.hex, ability.holder)
    ]


def _or_for_remote_token(game: State, operator: Operator, waits: bool) -> bool:
    company = game.rules.companies["P2"]
    has_it = game.owner[company] is operator and abilities.has(game, company, "token")
    return waits or (has_it and bool(stations.unplaced(game, operator)))


def _nzo_blocks_its_home(game: State, hex: Hex, layer: Entity, blocker: Entity | None) -> Entity | None:
    if hex.id == game.rules.constants["NZO_HOME_HEX"] and isinstance(layer, Operator):
        nzo = game.rules.corporations["NZO"]
        return blocker if game.tokens[nzo][0] in game.placed else nzo
    return blocker
