"""Two of the seven island corporations are drawn as the mainline and the shortline, which the companies then name."""

from collections.abc import Iterable, Mapping

from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Company,
    Corporation,
    Entity,
    ExchangeStep,
    GameVar,
    Rulebook,
    State,
    abilities,
    certificates,
    chance,
    companies,
    company_sales,
    exchanges,
    gifts,
    market,
    opening,
    operators,
    override,
    presidency,
    stations,
    stock_turn,
    trading,
)
from convert18.mechanics import company_powers, reserved_shares

_MAINLINE_FLOAT = 50
_ICE_BOAT = "IB"
DRAWN = GameVar[tuple[Corporation, ...]](())  # The seven as they were drawn: mainline, shortline, and then the others.


def mainline_and_shortline(book: Rulebook) -> None:
    book.after(opening.prepare, _draw)
    book.replace(company_sales.hand_out_gifts, _hand_out_gifts)
    book.use_steps(Exchange=_ExchangeStep)
    book.adjust(exchanges.exchangeable, _only_started)
    company_powers.exchanges_ignore_limits(book)
    book.before(companies.close_all, _exchange_the_rest)


def _draw(game: State) -> None:
    island = [each for each in game.corporations if game.charter[each].homes]
    DRAWN[game] = mainline, shortline, *_ = tuple(chance.shuffled(game, island))
    game.corporations = (
        mainline,
        shortline,
        *(each for each in game.corporations if each not in (mainline, shortline)),
    )
    game.note("The mainline is {} and the shortline is {}", mainline, shortline)
    operators.amend(game, mainline, float_percent=_MAINLINE_FLOAT)
    for line, place in zip((mainline, shortline), game.rules.constants["G1871::Game#setup_preround"], strict=True):
        cell = game.rules.market.at(*place)
        assert cell
        market.set_par(game, line, cell)
        stations.place_home_token(game, line)
    _name_the_lines(game, {"mainline": mainline.id, "shortline": shortline.id})

    exchanged = [company for company in game.rules.companies.values() if abilities.has(game, company, "exchange")]
    reserved_shares.reserve(
        game, shortline, [cert.number for cert in certificates.in_ipo(game, shortline)[-len(exchanged) :]]
    )
    for corporation in game.corporations:
        for_sale = [cert for cert in certificates.in_ipo(game, corporation) if cert.buyable]
        certificates.hand_over(game, for_sale, corporation, POOL)
    if ice_boat := game.rules.companies.get(_ICE_BOAT):
        others = tuple(each.id for each in game.corporations[2:])
        power = abilities.new(
            ice_boat,
            "exchange",
            corporations=others,
            owner_type="player",
            when=("owning_player_sr_turn",),
            sources=("market",),
        )
        abilities.grant(game, power)


def _name_the_lines(game: State, symbols: Mapping[str, str]) -> None:
    for company in game.companies:
        for ability in game.abilities[company]:
            if ability.shares:
                parts = (share.partition("_") for share in ability.shares)
                abilities.amend(game, ability, shares=tuple(f"{symbols[line]}_{number}" for line, _, number in parts))
            elif ability.corporation:
                abilities.amend(game, ability, corporation=symbols[ability.corporation])
            elif isinstance(ability.corporations, str):
                abilities.amend(game, ability, corporations=(symbols[ability.corporations],))


def _hand_out_gifts(game: State, company: Company, player: Entity) -> None:
    """The presidency goes with its concession, whatever else anyone holds."""
    for bundle in gifts.gift_shares(game, company):
        corporation = bundle.corporation
        game.note("{} receives {}% of {}", player, bundle.percent, corporation)
        certificates.hand_over(game, bundle.certs, POOL, player)
        if bundle.presidents_cert:
            game.started |= {corporation}
            presidency.appoint(game, corporation, player)
        operators.check_float(game, corporation)
        if corporation in game.floated:
            operators.float_corporation(game, corporation)


def _only_started(game: State, company: Entity, usual: Iterable[Bundle]) -> Iterable[Bundle]:
    return (bundle for bundle in usual if bundle.corporation in game.started)


def _exchange_the_rest(game: State) -> None:
    shortline = DRAWN[game][1]
    for company in game.companies:
        if any("reserved" in ability.sources for ability in game.abilities[company]) and (owner := game.owner[company]):
            share = reserved_shares.release(game, reserved_shares.reserved(game, shortline)[0])
            trading.buy(game, owner, Bundle.of(shortline, share), 0)


class _ExchangeStep(ExchangeStep):
    """An exchange counts as having acted, though not as the turn's purchase."""

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        super().on_buy_shares(game, action)
        reserved_shares.release(game, action.shares.certs[0])
        stock_turn.TRADES[game] += (action,)
