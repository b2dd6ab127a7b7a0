"""18NL: two companies fall in price, P2 places a station where there is no track, and NZO's home waits for it."""

from convert18.kit import (
    Ability,
    CompanyTokenStep,
    Entity,
    Hex,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Stop,
    TokenStep,
    TrackStep,
    WaterfallAuctionStep,
    as_operator,
    auction,
    override,
    stations,
    upgrades,
)

FINGERPRINT = "6e3493dd623fb714"


def rules(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=_AuctionStep, SpecialToken=_RemoteTokenStep, Track=TrackStep, Token=_TokenStep)
    book.adjust(upgrades.blocker, _nzo_blocks_its_home)


class _AuctionStep(WaterfallAuctionStep):
    """Once the cheapest company is sold, the next falls in price in the same way."""

    @override
    def all_passed(self, game: State) -> None:
        second = sorted(game.companies, key=lambda company: game.terms[company].value)[1]
        if auction.LOTS[game][0] is second:
            self.cut_price(game, second, auction.PRICE_CUT)
        else:
            super().all_passed(game)


class _RemoteTokenStep(CompanyTokenStep):
    @override
    def cities(self, game: State, operator: Operator, ability: Ability) -> list[Stop]:
        return [
            city
            for city in super().cities(game, operator, ability)
            if not city.laid.tile.paths and not upgrades.blocker(game, city.hex, ability.holder)
        ]


class _TokenStep(TokenStep):
    """It also waits while the operator could place a station with P2."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return super().offers(game, entity) or ((Pass,) if _has_remote_token(game, entity) else ())


def _has_remote_token(game: State, entity: Entity) -> bool:
    company = game.rules.companies["P2"]
    return (
        game.owner[company] is entity
        and any(ability.kind == "token" for ability in game.abilities[company])
        and bool(stations.unplaced(game, as_operator(entity)))
    )


def _nzo_blocks_its_home(game: State, hex: Hex, layer: Entity, blocker: Entity | None) -> Entity | None:
    if hex.id == game.rules.constants["NZO_HOME_HEX"] and isinstance(layer, Operator):
        nzo = game.rules.corporations["NZO"]
        return blocker if game.tokens[nzo][0] in game.placed else nzo
    return blocker
