"""Public companies issue shares, and convert from five shares to ten, which raises the certificate limit."""

from convert18.errors import UnplayableTitle
from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    Certificate,
    Convert,
    Corporation,
    Entity,
    Offers,
    Pass,
    Rulebook,
    State,
    Step,
    TurnVar,
    certificates,
    issues,
    market,
    operators,
    override,
    trading,
)
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.receivership import has_president

SMALL, LARGE = "5-share", "10-share"
CONVERTED = TurnVar[Corporation | None](None)  # While its president may take more of its shares.


def public_companies_grow(book: Rulebook) -> None:
    if "CERT_LIMIT" not in book.setup.constants:
        raise UnplayableTitle("its file lacks the table of certificate limits, so import it again")
    book.keep_standard("IssueShares")
    book.use_steps(Convert=ConvertStep, PostConversionShares=PresidentBuysStep)
    book.replace(trading.issuable, _issuable)
    book.after(issues.issue, _drop_price)
    book.replace(certificates.update_certificate_limit, _update_limit)


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    if corporation not in game.last_run:
        return []
    return [
        each for each in certificates.bundles(game, corporation, corporation) if certificates.fits_in_pool(game, each)
    ]


def _drop_price(game: State, bundle: Bundle) -> None:
    market.move(game, bundle.corporation, "left", certificates.share_count(game, bundle))


def _update_limit(game: State) -> None:
    large = sum(game.charter[each].type == LARGE for each in game.corporations)
    game.cert_limit = game.rules.constants["CERT_LIMIT"][str(len(game.players))][str(large)]


class ConvertStep(Step):
    task = "convert to ten shares"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Corporation) and game.charter[entity].type == SMALL:
            if entity in game.last_run and has_president(game, entity):
                return (Convert, Pass)
        return ()

    def on_convert(self, game: State, action: Convert) -> None:
        major = action.entity
        assert isinstance(major, Corporation)
        certificates.reprint(game, major, lambda cert: cert._replace(percent=cert.percent // 2))
        new = (Certificate(major, number, 10) for number in range(5, 10))  # Game files have no number 4.
        certificates.set_held(game, major, major, (*certificates.held(game, major, major), *new))
        operators.amend(game, major, type=LARGE, share_percent=10, president_percent=20)
        certificates.update_certificate_limit(game)
        game.note("{} now has ten shares, and the certificate limit is {}", major, game.cert_limit)
        CONVERTED[game] = major
        self.finish(game)


def _shares_left(game: State, major: Corporation) -> list[Bundle]:
    return [bundle for holder in (major, POOL) for bundle in certificates.one_of_each_size(game, holder, major)]


class PresidentBuysStep(Step):
    """After a conversion the president may buy up to the holding limit, whatever the certificate limit."""

    task = "buy shares, or exchange minors for them"

    @override
    def is_active(self, game: State) -> bool:
        return CONVERTED[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        major = CONVERTED[game]
        return major and game.owner[major]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        major = CONVERTED[game]
        if major is None or entity is not self.actor(game) or not _shares_left(game, major):
            return ()
        lacking = game.price[major].price - game.cash[entity]
        minors = (each for each in game.corporations if game.owner[each] is entity and is_minor(game, each))
        could_exchange = any(2 * game.price[minor].price >= lacking for minor in minors)
        return (BuyShares, Pass) if could_exchange or self.list_buy_shares(game, entity) else ()

    def list_buy_shares(self, game: State, president: Entity) -> list[BuyShares]:
        major = CONVERTED[game]
        assert major
        stake = certificates.percent_held(game, president, major)
        return [
            BuyShares(president, bundle)
            for bundle in _shares_left(game, major)
            if certificates.price_of(game, bundle) <= game.cash[president]
            and certificates.may_hold(game, president, major, stake + bundle.percent)
        ]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        bundle = issues.one_of(game, action.shares, [each.shares for each in self.list_buy_shares(game, action.entity)])
        trading.buy(game, action.entity, bundle, certificates.price_of(game, bundle))

    @override
    def finish(self, game: State) -> None:
        CONVERTED[game] = None
