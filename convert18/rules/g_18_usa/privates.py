"""The private companies that rules name, and which of them are in a game."""

from convert18.kit import Company, Entity, State, chance, companies, override
from convert18.rules.families.g_1817.private_auction import PrivateAuctionStep

HUB, ENGINEERS, FREIGHT, BOOMTOWN, STEEL, PETTIBONE = "P6", "P7", "P8", "P9", "P10", "P11"
BONEYARD, PYRAMID_SCHEME, LAND_GRANT, HEADQUARTERS, GREAT_NORTHERN = "P13", "P14", "P15", "P16", "P17"
SWITCHER, LAW_FIRM, RURAL_JUNCTION, COMPANY_TOWN, BANKRUPT_RAILROAD, EXTENDER = "P19", "P20", "P26", "P27", "P29", "P30"

LARGE_GAME = 5  # Players.
_ALWAYS_IN = ("P1", "P2", "P3", "P4")
_DRAWN_BY_VALUE = {30: 1, 40: 2, 60: 3, 80: 2, 90: 2, 120: 1}
_PYRAMID_SCHEME_BID = 5


def close(game: State, symbol: str) -> None:
    companies.close(game, game.rules.companies[symbol])


def draw_companies(game: State) -> None:
    certain = (*_ALWAYS_IN, STEEL) if len(game.players) >= LARGE_GAME else _ALWAYS_IN
    by_value: dict[int, list[Company]] = {}
    for company in game.companies:
        if company.id not in certain:
            by_value.setdefault(game.terms[company].value, []).append(company)
    for value, group in by_value.items():
        for company in chance.shuffled(game, group)[: -_DRAWN_BY_VALUE[value]]:
            companies.remove_from_game(game, company)


class HalfPriceAuctionStep(PrivateAuctionStep):
    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Company)
        return _PYRAMID_SCHEME_BID if lot.id == PYRAMID_SCHEME else game.terms[lot].value // 2
