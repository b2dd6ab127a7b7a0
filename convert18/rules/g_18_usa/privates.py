"""The private companies that rules name, and which of them are in a game."""

from convert18.kit import Company, State, chance, companies

HUB, ENGINEERS, FREIGHT, BOOMTOWN, STEEL, PETTIBONE = "P6", "P7", "P8", "P9", "P10", "P11"
BONEYARD, PYRAMID_SCHEME, LAND_GRANT, HEADQUARTERS, GREAT_NORTHERN = "P13", "P14", "P15", "P16", "P17"
SWITCHER, LAW_FIRM, RURAL_JUNCTION, COMPANY_TOWN, BANKRUPT_RAILROAD, EXTENDER = "P19", "P20", "P26", "P27", "P29", "P30"

LARGE_GAME = 5  # Players.
_PYRAMID_SCHEME_BID = 5


def close(game: State, symbol: str) -> None:
    companies.close(game, game.rules.companies[symbol])


def draw_companies(game: State) -> None:
    always_in, drawn_by_value = game.rules.constants["G18USA::Game#randomize_privates"]
    certain = (*always_in, STEEL) if len(game.players) >= LARGE_GAME else always_in
    by_value: dict[int, list[Company]] = {}
    for company in game.companies:
        if company.id not in certain:
            by_value.setdefault(game.terms[company].value, []).append(company)
    for value, group in by_value.items():
        for company in chance.shuffled(game, group)[: -drawn_by_value[str(value)]]:
            companies.remove_from_game(game, company)


def half_price(game: State, company: Company) -> int:
    return _PYRAMID_SCHEME_BID if company.id == PYRAMID_SCHEME else game.terms[company].value // 2
