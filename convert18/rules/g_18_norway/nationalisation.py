"""Nationalisation: five shares become ten, and the state railway buys one of the new ones."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    Choose,
    Corporation,
    Entity,
    GameVar,
    Offers,
    RoundVar,
    Rulebook,
    State,
    Step,
    abilities,
    certificates,
    events,
    faults,
    money,
    operators,
    override,
    presidency,
    snapshot,
    stock_round,
    trading,
)
from convert18.mechanics import conversion, presidencies
from convert18.mechanics.nationals import NationalizationRound
from convert18.rules.g_18_norway import private_companies
from convert18.rules.g_18_norway.privileges import OWN_TERMS

STATE_RAILWAY = "NSB"
_DECLINE = "decline"

_IS_COMPULSORY = GameVar(False)  # Once the end is near, a corporation is nationalised as it floats.
_OFFER_TAKEN = RoundVar(False)


def add_to(book: Rulebook) -> None:
    cards = (replace(card, type=conversion.SMALL) if card.type else card for card in book.setup.corporations)
    book.setup = replace(book.setup, corporations=tuple(cards))
    book.add_round("nationalization", OfferRound([OfferStep()]), after="operating", when=_is_offer_due)
    book.adjust(snapshot.move_words, _acceptance_in_words)
    book.on_event("end_game", _make_compulsory)
    book.end_when("six_train", lambda game: _IS_COMPULSORY[game])
    book.after(operators.float_corporation, _nationalise_latecomer)

    book.adjust(
        operators.can_start, lambda game, corporation, founder, usual: usual and corporation.id != STATE_RAILWAY
    )
    book.replace(presidency.can_dump, presidencies.player_could_take_over)
    book.replace(stock_round.is_sold_out, _state_counts_as_buyer)
    book.replace(certificates.update_certificate_limit, _highest_limit_after_a_closure)


def _is_offer_due(game: State) -> bool:
    status = game.phase.status
    return "nr_each_or" in status or ("nr_one_or" in status and game.round_number < game.set_length)


def _acceptance_in_words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and isinstance(game.round, OfferRound):
        return ("decline",) if action.choice == _DECLINE else ("be nationalised", f"shares sold: {action.choice}")
    return usual


def _make_compulsory(game: State) -> None:
    _IS_COMPULSORY[game] = True


def _nationalise_latecomer(game: State, corporation: Corporation) -> None:
    if _IS_COMPULSORY[game]:
        faults.SITE_FAULT[game] = (
            f"it looks for the owner of {STATE_RAILWAY} when {corporation} is nationalised as it floats"
        )
        _nationalise(game, corporation, 1)


def _nationalise(game: State, corporation: Corporation, shares: int) -> None:
    game.note("{} is nationalised", corporation)
    unsold = len(certificates.in_ipo(game, corporation))
    conversion.convert(game, corporation)
    if sold := certificates.in_ipo(game, corporation)[unsold : unsold + shares]:
        bundle, state = Bundle.of(corporation, *sold), game.rules.corporations[STATE_RAILWAY]
        price = certificates.price_of(game, bundle)
        game.note("{} gets {}% of {}, for which the bank pays {:$}", state, bundle.percent, corporation, price)
        money.pay(game, BANK, price, corporation)
        trading.transfer(game, bundle, state)
    game.cert_limit = _limits(game)[sum(game.charter[each].type == conversion.LARGE for each in game.corporations)]


def _limits(game: State) -> list[int]:
    """By the number of nationalised corporations."""
    return list(game.rules.constants["CERT_LIMIT"][str(len(game.players))].values())


def _highest_limit_after_a_closure(game: State) -> None:
    """The site then looks the limit up by the number of all corporations, until the next nationalisation."""
    game.cert_limit = _limits(game)[-1 if game.cert_limit else 0]


def _state_counts_as_buyer(game: State, corporation: Corporation) -> bool:
    return not any(certificates.percent_held(game, holder, corporation) for holder in (corporation, POOL))


class OfferRound(NationalizationRound):
    """The cheapest corporation is asked first, or else the one that owns the director's company."""

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        favourite = private_companies.owner_of(game, private_companies.DIRECTOR)
        cheapest_first = super().participants(game)[::-1]
        return sorted(cheapest_first, key=lambda each: each is not favourite)


class OfferStep(Step):
    """The first corporation to accept is the only one of its round. A choice is the number of shares that it sells."""

    task = "accept or decline nationalisation"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Corporation) and conversion.is_small(game, entity):
            return () if _OFFER_TAKEN[game] else (Choose,)
        return ()

    def list_choose(self, game: State, corporation: Entity) -> list[Choose]:
        counts = range(3) if abilities.has(game, corporation, OWN_TERMS) else (1,)
        return [Choose(corporation, choice) for choice in (*map(str, counts), _DECLINE)]

    def on_choose(self, game: State, action: Choose) -> None:
        corporation, choice = action.entity, str(action.choice)
        assert isinstance(corporation, Corporation)
        if choice not in (choices := [each.choice for each in self.list_choose(game, corporation)]):
            raise IllegalAction(f"the choice is one of {', '.join(choices)}")
        if choice == _DECLINE:
            game.tell(events.Declined(corporation, "be nationalised"))
        else:
            _OFFER_TAKEN[game] = True
            _nationalise(game, corporation, int(choice))
        self.finish(game)
