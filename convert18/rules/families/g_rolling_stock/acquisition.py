"""The acquisition round, in which corporations buy companies from players, each other and the Foreign Investor."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Company,
    Corporation,
    Entity,
    Offers,
    Pass,
    Player,
    Round,
    RoundTable,
    RoundVar,
    State,
    companies,
    events,
    market,
    money,
    override,
    ownership,
    refuse_if,
    rule,
    turns,
)
from convert18.mechanics.moves.companies import Offer, Respond
from convert18.rules.families.g_rolling_stock import cards, meetings


class Proposal(NamedTuple):
    """An offer that awaits an answer."""

    buyer: Corporation
    company: Company
    price: int
    rivals: tuple[Corporation, ...] = ()  # Those that may yet buy from the Foreign Investor instead, in order.


PROPOSALS = RoundVar[tuple[Proposal, ...]](())
_SOLD = RoundVar[frozenset[Company]](frozenset())  # No company is sold twice in a round.
_PROCEEDS = RoundTable[Entity, int](0)  # Nor is its price spent again.


@rule
def foreign_price(game: State, buyer: Corporation, company: Company) -> int:
    """What the Foreign Investor asks."""
    return game.terms[company].max_price


@rule
def precedence(game: State, corporations: Sequence[Corporation]) -> list[Corporation]:
    """The order in which corporations may buy from the Foreign Investor."""
    return market.by_share_price(game, corporations)


def is_foreign(game: State, company: Company) -> bool:
    return game.owner[company] is cards.foreign_investor(game)


def responder(game: State, proposal: Proposal) -> Player | None:
    """Who is to answer. A receiver never does."""
    return ownership.player_behind(game, proposal.rivals[0] if proposal.rivals else proposal.company)


def proposal_for(game: State, answer: Respond) -> Proposal | None:
    return next((each for each in PROPOSALS[game] if each[:2] == (answer.corporation, answer.company)), None)


def first_yet_to_pass(game: State, acting: Entity | None) -> Entity | None:
    """The site names that player even while another has an offer to answer, unless the offer is a receiver's."""
    return meetings.first_to_act(game) if PROPOSALS[game] and not _is_receivers_turn(game) else acting


class AcquisitionRound(Round):
    title = label = "Acquisition"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        """Receivers buy even if no player takes part."""
        owned = list(filter(game.owner.get, game.companies))
        is_due = any(
            game.owner[company] is not buyer and game.cash[buyer] >= game.terms[company].min_price
            for buyer in game.corporations
            for company in owned
        )
        return (meetings.owners(game) or game.players) if is_due else ()

    @override
    def begin(self, game: State) -> None:
        _receivers_buy(game)
        for player in game.order:
            if not meetings.run_by(game, player):
                turns.note_pass(game, player)


class AcquireStep(meetings.MeetingStep):
    task = "make or answer offers for companies"

    @override
    def actor(self, game: State) -> Entity | None:
        """Offers lapse when all have passed."""
        undecided = super().actor(game)
        return undecided and next(filter(None, (responder(game, each) for each in PROPOSALS[game])), undecided)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if any(self.list_respond(game, entity)):
            yield Respond
        if entity in game.order and entity not in game.passed and not _is_receivers_turn(game):
            yield Pass
            if any(self.list_offer(game, entity)):
                yield Offer

    def list_offer(self, game: State, player: Entity) -> Iterator[Offer]:
        for buyer in meetings.run_by(game, player):
            for company in filter(game.owner.get, game.companies):
                if (prices := _price_range(game, buyer, company)) and not _offer_objection(game, buyer, company):
                    yield Offer(player, prices[0], buyer, company, max_price=prices[-1])

    def on_offer(self, game: State, offer: Offer) -> None:
        buyer, company = offer.corporation, offer.company
        if game.owner[buyer] is not offer.entity:
            raise IllegalAction(f"{offer.entity} is not the president of {buyer}")
        refuse_if(_offer_objection(game, buyer, company))
        if offer.price not in (prices := _price_range(game, buyer, company)):
            if not prices:
                raise IllegalAction(f"{buyer} cannot afford {company}")
            least, most = money.as_text(game, prices[0]), money.as_text(game, prices[-1])
            raise IllegalAction(f"{buyer} may pay from {least} to {most} for {company}")
        if is_foreign(game, company):
            _approach_investor(game, buyer, company)
        elif ownership.player_behind(game, company) is offer.entity:
            _acquire(game, buyer, company, offer.price)
        else:
            PROPOSALS[game] += (Proposal(buyer, company, offer.price),)
            game.note("{} offers {} {:$} for {}", buyer, game.owner[company], offer.price, company)

    def list_respond(self, game: State, player: Entity) -> Iterator[Respond]:
        for proposal in PROPOSALS[game]:
            if responder(game, proposal) is player:
                yield from (Respond(player, proposal.buyer, proposal.company, accept) for accept in (True, False))

    def on_respond(self, game: State, answer: Respond) -> None:
        proposal, company = proposal_for(game, answer), answer.company
        if proposal is None or responder(game, proposal) is not answer.entity:
            raise IllegalAction(f"{answer.entity} has no offer by {answer.corporation} for {company} to answer")
        if not proposal.rivals:
            game.note("{} {} the offer for {}", answer.entity, "accepts" if answer.accept else "rejects", company)
            _replace(game, proposal)
            if answer.accept:
                _acquire(game, proposal.buyer, company, proposal.price)
        elif answer.accept:
            _acquire(game, proposal.rivals[0], company, foreign_price(game, proposal.rivals[0], company))
        else:
            game.note("{} lets {} go", proposal.rivals[0], company)
            _ask_rivals(game, proposal, proposal.rivals[1:])
        if ownership.in_receivership(game, proposal.buyer):
            _receivers_buy(game)


def _spendable(game: State, buyer: Corporation) -> int:
    return game.cash[buyer] - _PROCEEDS[game, buyer]


def _price_range(game: State, buyer: Corporation, company: Company) -> range:
    least, most = companies.price_range(game, company, buyer)
    if is_foreign(game, company):
        least = most = foreign_price(game, buyer, company)
    return range(least, min(most, _spendable(game, buyer)) + 1)


def _sale_objection(game: State, company: Company) -> str | None:
    seller = game.owner[company]
    if seller is None:
        return f"nobody owns {company}"
    if company in _SOLD[game]:
        return f"{company} has already been sold in this round"
    if isinstance(seller, Corporation) and len(game.privates[seller]) == 1:
        return f"{seller} cannot sell its last company"
    return None


def _offer_objection(game: State, buyer: Corporation, company: Company) -> str | None:
    if game.owner[company] is buyer:
        return f"{buyer} already owns {company}"
    if any(proposal[:2] == (buyer, company) for proposal in PROPOSALS[game]):
        return f"{buyer} has already made an offer for {company}"
    return _sale_objection(game, company)


def _can_import(game: State, buyer: Corporation, company: Company) -> bool:
    return _spendable(game, buyer) >= foreign_price(game, buyer, company)


def _is_receivers_turn(game: State) -> bool:
    return any(ownership.in_receivership(game, proposal.buyer) for proposal in PROPOSALS[game])


def _receivers_buy(game: State) -> None:
    """Before the players act, each receiver in turn goes for the dearest foreign company that it can afford."""
    receivers = precedence(game, [each for each in game.corporations if ownership.in_receivership(game, each)])
    while not _is_receivers_turn(game):
        foreign = cards.by_value(game, game.privates[cards.foreign_investor(game)])[::-1]
        wanted = [(buyer, company) for buyer in receivers for company in foreign if _can_import(game, buyer, company)]
        if not wanted:
            return
        _approach_investor(game, *wanted[0])


def _approach_investor(game: State, buyer: Corporation, company: Company) -> None:
    """Each player's corporation that has precedence may step in."""
    ranked = precedence(
        game, [each for each in game.corporations if each is buyer or isinstance(game.owner[each], Player)]
    )
    proposal = Proposal(buyer, company, foreign_price(game, buyer, company))
    PROPOSALS[game] += (proposal,)
    _ask_rivals(game, proposal, [rival for rival in ranked[: ranked.index(buyer)] if _can_import(game, rival, company)])


def _ask_rivals(game: State, proposal: Proposal, rivals: Sequence[Corporation]) -> None:
    """The buyer's own president is not asked. With nobody left to ask, the purchase is made."""
    while rivals and game.owner[rivals[0]] is game.owner[proposal.buyer]:
        rivals = rivals[1:]
    if rivals:
        _replace(game, proposal, proposal._replace(rivals=tuple(rivals)))
        game.note("{} may buy {} ahead of {}", rivals[0], proposal.company, proposal.buyer)
    else:
        _acquire(game, proposal.buyer, proposal.company, proposal.price)


def _replace(game: State, proposal: Proposal, *successors: Proposal) -> None:
    place = PROPOSALS[game].index(proposal)
    PROPOSALS[game] = (*PROPOSALS[game][:place], *successors, *PROPOSALS[game][place + 1 :])


def _acquire(game: State, buyer: Corporation, company: Company, price: int) -> None:
    seller = game.owner[company]
    assert seller
    game.tell(events.CompanyBought(buyer, company, seller, price))
    money.pay(game, buyer, price, seller)
    companies.give(game, company, buyer)
    _PROCEEDS[game, seller] += price
    _SOLD[game] |= {company}
    _review_proposals(game)


def _review_proposals(game: State) -> None:
    """Drop the offers that can no longer go through, and the rivals that can no longer pay."""
    for proposal in PROPOSALS[game]:
        if proposal not in PROPOSALS[game]:  # A purchase that this review set off has dealt with it.
            continue
        if _sale_objection(game, proposal.company) or _spendable(game, proposal.buyer) < proposal.price:
            _replace(game, proposal)
            continue
        able = tuple(rival for rival in proposal.rivals if _can_import(game, rival, proposal.company))
        if able[:1] == proposal.rivals[:1]:
            _replace(game, proposal, proposal._replace(rivals=able))
        else:
            _ask_rivals(game, proposal, able)
