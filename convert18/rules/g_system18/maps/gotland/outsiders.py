"""The two shareholders that a die plays: a rival, and the state railway, which may buy into a corporation."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    Choose,
    Corporation,
    Entity,
    Offers,
    OperatingRound,
    Round,
    RoundVar,
    Rulebook,
    State,
    Step,
    certificates,
    chance,
    money,
    operators,
    override,
    schedule,
    snapshot,
    standard,
    stock_turn,
    trading,
)

_RIVAL, _STATE_RAILWAY = "RIVALS", "SJ"
_DIE = range(1, 7)
_SELLS_ALL, _WAITS = 1, 3  # Between these it sells one share, and each pip above buys one.
_LEAST_ROLLS = ((range(59), 2), (range(60, 90), 3), (range(100, 150), 4))  # By share price, with the site's gaps.
_LEAST_ROLL_OTHERWISE = 5
_NEW_SHARES = (10,) * 5
_OFFER, _DECLINE = "1", "decline"

_HAS_OFFERED = RoundVar(False)


def rules(book: Rulebook) -> None:
    book.round("initial").on_end(_rival_trades)
    book.adjust(stock_turn.sale_objection, _keeps_up_with_rival)
    book.set_round("nationalization", NationalizationRound([OfferStep()]))
    book.round("nationalization").on_end(_rival_trades)
    book.replace(schedule.begin_usual_round, _nationalize_before_stock_round)
    book.adjust(snapshot.move_words, _offer_words)


def _floated(game: State) -> list[Corporation]:
    return [each for each in game.corporations if each in game.floated]


def _rival_trades(game: State) -> None:
    """It pays nothing and gets nothing, and no price moves."""
    rival, roll = game.rules.corporations[_RIVAL], chance.pick(game, _DIE)
    game.note("The rival rolls {}", roll)
    if roll >= _WAITS:
        dearest_first = sorted(_floated(game), key=lambda each: -game.price[each].price)
        for bundle in [share for each in dearest_first if (share := _share_on_sale(game, each))][: roll - _WAITS]:
            trading.buy(game, rival, bundle, 0)
        return
    held = [cert for each in _floated(game) for cert in certificates.held(game, rival, each)]
    cheapest = sorted(held, key=lambda cert: game.price[cert.corporation].price)[:1]
    for cert in held if roll == _SELLS_ALL else cheapest:
        certificates.hand_over(game, [cert], rival, POOL)
        game.note("The rival gives {}% of {} to the market", cert.percent, cert.corporation)


def _share_on_sale(game: State, corporation: Corporation) -> Bundle | None:
    holders = (each for each in (corporation, POOL) if certificates.held(game, each, corporation))
    return next((Bundle.of(each, certificates.held(game, each, corporation)[0]) for each in holders), None)


def _keeps_up_with_rival(game: State, seller: Entity, bundle: Bundle, usual: str | None) -> str | None:
    rival = game.rules.corporations[_RIVAL]
    left = certificates.percent_held(game, seller, bundle.corporation) - bundle.percent
    if left < certificates.percent_held(game, rival, bundle.corporation):
        return f"the rival would hold more of {bundle.corporation}"
    return usual


def _nationalize_before_stock_round(game: State, last: Round) -> None:
    if isinstance(last, NationalizationRound):
        schedule.begin_round(game, "stock", 1)
    elif last.kind == "operating" and game.round_number >= game.set_length and "nr_or" in game.phase.status:
        game.turn += 1
        schedule.begin_round(game, "nationalization", 1)
    else:
        standard(schedule.begin_usual_round)(game, last)


class NationalizationRound(OperatingRound):
    """The corporations have their turns cheapest first, until one has been offered."""

    title = "Nationalization round"
    label = "NR"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return operators.operating_order(game)[::-1]


class OfferStep(Step):
    task = "decide whether to offer itself to the state"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        is_open = isinstance(entity, Corporation) and game.charter[entity].type != "nationalized"
        return (Choose,) if is_open and entity is self.actor(game) and not _HAS_OFFERED[game] else ()

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        return [Choose(corporation, _OFFER), Choose(corporation, _DECLINE)]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation = action.entity
        assert isinstance(corporation, Corporation)
        if action not in self.list_choose(game, corporation):
            raise IllegalAction(f"the choice is {_OFFER!r}, to make the offer, or {_DECLINE!r}")
        if action.choice == _OFFER:
            _HAS_OFFERED[game] = True
            _make_offer(game, corporation)
        else:
            game.note("{} makes no offer to the state", corporation)
        self.finish(game)


def _make_offer(game: State, corporation: Corporation) -> None:
    """If the state accepts, five shares become ten, and it buys one of the new ones."""
    price, roll = game.price[corporation].price, chance.pick(game, _DIE)
    needed = next((least for prices, least in _LEAST_ROLLS if price in prices), _LEAST_ROLL_OTHERWISE)
    game.note("{} needs a roll of {} to be nationalised, and rolls {}", corporation, needed, roll)
    if roll < needed:
        return
    charter = game.charter[corporation]
    certificates.reprint(game, corporation, lambda cert: cert._replace(percent=cert.percent // 2))
    certificates.create(game, corporation, corporation, _NEW_SHARES)
    share_percent, president_percent = charter.share_percent // 2, charter.president_percent // 2
    operators.amend(
        game, corporation, type="nationalized", share_percent=share_percent, president_percent=president_percent
    )
    share = certificates.held(game, corporation, corporation)[-len(_NEW_SHARES)]
    certificates.hand_over(game, [share], corporation, game.rules.corporations[_STATE_RAILWAY])
    money.pay(game, BANK, price, corporation)
    game.note("{} gets {:$} for a share that goes to {}", corporation, price, _STATE_RAILWAY)


def _offer_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(action, Choose):
        return usual
    if isinstance(game.round, NationalizationRound):
        return ("offer it to the state" if action.choice == _OFFER else "make no offer",)
    return "set the difficulty", str(action.choice).replace("_", " ")
