"""1889: the seller of the Ehime Railway lays its tile, and there is a beginner's game."""

from convert18.kit import Rulebook, State, abilities, chance, companies, company_sales, opening
from convert18.mechanics import sale_track

FINGERPRINT = "bd57949961d04029"


def rules(book: Rulebook) -> None:
    book.use_steps(SpecialTrack=sale_track.TrackOnSaleStep)
    sale_track.seller_pays(book)
    if book.has_option("beginner_game"):
        book.after(opening.set_up, _deal_plain_companies)
    elif book.players == 2:
        book.after(opening.set_up, _leave_out_south_iyo)


def _leave_out_south_iyo(game: State) -> None:
    companies.remove_from_game(game, game.rules.companies["SIR"])


def _deal_plain_companies(game: State) -> None:
    """Each player buys one company at random. None has an ability, and none can be sold."""
    constants = game.rules.constants
    for company in game.companies:
        if company.id not in constants["BEGINNER_GAME_PRIVATES"][str(len(game.players))]:
            companies.remove_from_game(game, company)
            continue
        game.abilities[company] = ()
        abilities.grant(game, abilities.new(company, "no_buy"))
        value, revenue = (constants[f"BEGINNER_GAME_PRIVATE_{name}"][company.id] for name in ("VALUES", "REVENUES"))
        companies.amend(game, company, value=value, revenue=revenue)
    game.icons.clear()
    for player, company in zip(game.players, chance.shuffled(game, game.companies), strict=True):
        company_sales.sell_to_player(game, company, player, game.terms[company].value)
