"""The 18Chesapeake family: track rights can be forfeited, and two players have a game of their own."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Company,
    Corporation,
    Entity,
    Rulebook,
    State,
    StockRound,
    Work,
    abilities,
    certificates,
    construction,
    gifts,
    opening,
    operators,
    standard,
    stock_round,
    trading,
)
from convert18.mechanics import presidencies


def family_rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    share_rules(book)
    book.after(construction.after_lay, _forfeit_track_rights)
    if book.players == 2:
        book.replace(stock_round.is_sold_out, _none_in_market)


def share_rules(book: Rulebook) -> None:
    """What a member with a stock round and companies of its own still has in common with the others."""
    book.after(opening.set_up, _tie_founder_to_his_corporation)
    if book.players == 2:
        book.after(opening.set_up, _enlarge_presidencies)
        book.after(operators.float_corporation, _send_the_rest_to_market)
        book.replace(trading.buy, _buy_and_retire_a_share)


def _founder(game: State) -> tuple[Company, Corporation]:
    """The company that comes with a presidency, and of which corporation."""
    pairs = ((company, gift) for company in game.companies for gift in gifts.gift_shares(game, company))
    return next((company, gift.corporation) for company, gift in pairs if gift.presidents_cert)


def _tie_founder_to_his_corporation(game: State) -> None:
    company, corporation = _founder(game)
    abilities.grant(game, abilities.new(company, "close", when=("bought_train",), corporation=corporation.id))


def _forfeit_track_rights(game: State, work: Work) -> None:
    """A company loses its tile lays when anyone else builds on one of its hexes."""
    for company in game.companies:
        for ability in game.abilities[company]:
            if ability.kind == "tile_lay" and work.old.hex.id in ability.hexes and work.layer is not company:
                if ability in abilities.usable(game, company, "tile_lay", times=(abilities.ANY,)):
                    game.note("{} loses its tile lays", company)
                    abilities.remove(game, ability)


def _enlarge_presidencies(game: State) -> None:
    """Each president's certificate but the founder's takes in one more share."""
    _, exempt = _founder(game)
    for corporation in game.corporations:
        if corporation is not exempt:
            presidencies.enlarge(game, corporation)


def _send_the_rest_to_market(game: State, corporation: Corporation) -> None:
    certificates.hand_over(game, certificates.held(game, corporation, corporation), corporation, POOL)


def _buy_and_retire_a_share(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    """Whoever buys into a rival's corporation takes one of its shares in the market out of the game."""
    retired = certificates.held(game, POOL, bundle.corporation)[-1:]
    if retired and buyer is not game.owner[bundle.corporation]:
        game.note("{} takes a share of {} out of the game", buyer, bundle.corporation)
        certificates.hand_over(game, retired, POOL, BANK)
        if bundle.certs[0] in retired:
            return
    standard(trading.buy)(game, buyer, bundle, price)


def _none_in_market(game: State, corporation: Corporation) -> bool:
    return not certificates.held(game, POOL, corporation)
