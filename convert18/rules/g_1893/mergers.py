"""AGV and HGK. Their shares go on sale with one train, their holders may vote to found them, and the next forces it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Certificate,
    Company,
    Corporation,
    DiscardTrain,
    DiscardTrainStep,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Round,
    RoundVar,
    Rulebook,
    SpecialBuy,
    State,
    Step,
    abilities,
    as_operator,
    certificates,
    closing,
    companies,
    faults,
    opening,
    override,
    presidency,
    stations,
    trains,
    turns,
)
from convert18.mechanics import nationals, reserved_shares, share_register, token_merging
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_1893 import stock

# The companies for which the first three certificates of each corporation are kept, and where its price starts.
_FOUNDERS = {"AGV": ("EKB", "KSZ", "BKB"), "HGK": ("KBE", "HdSK", "KFBE")}
_PAR_TYPES = {"AGV": "par_2", "HGK": "par_1"}
_CAPITAL = 400
_MAJORITY = 50  # A tie founds the corporation.


class Ballot(NamedTuple):
    corporation: Corporation
    to_vote: tuple[tuple[Entity, int], ...]  # Each voter who is left, with their percentage.
    in_favour: int = 0


_FORCED = GameVar[frozenset[str]](frozenset())
_BALLOT = RoundVar[Ballot | None](None)
_SORTING_TRAINS = RoundVar[tuple[Operator, ...]](())  # Just founded, and yet to say which trains they keep.


def by_vote_or_by_force(book: Rulebook) -> None:
    book.after(opening.set_up, _reserve)
    for name in _FOUNDERS:
        book.on_event(f"{name.lower()}_buyable", partial(_put_on_sale, name))
        book.on_event(f"{name.lower()}_founded", partial(_force, name))
    round = MergerRound([KeepTrains(), Vote()])
    for usual in ("stock", "operating"):
        book.add_round("merger", round, after=usual, when=lambda game: bool(_unfounded(game)))
    show_figures(book, _show_ballot)
    share_register.follow_the_register(book)
    book.adjust(presidency.contenders, _nobody_until_founded)
    book.adjust(presidency.certs_for_swap, _small_certificates_first)


def _reserve(game: State) -> None:
    for name, founders in _FOUNDERS.items():
        reserved_shares.reserve(game, game.rules.corporations[name], range(len(founders)))


def _put_on_sale(name: str, game: State) -> None:
    corporation = game.rules.corporations[name]
    nationals.open_at(game, corporation, game.rules.market.of_type(_PAR_TYPES[name])[0])
    stock.to_market(game, corporation)
    for ability in game.abilities[corporation]:
        abilities.remove(game, ability)


def _force(name: str, game: State) -> None:
    _FORCED[game] |= {name}


def _unfounded(game: State) -> list[Corporation]:
    return [each for each in game.corporations if each in game.started and reserved_shares.reserved(game, each)]


def _nobody_until_founded(game: State, corporation: Corporation, usual: dict[Entity, int]) -> dict[Entity, int]:
    return {} if reserved_shares.reserved(game, corporation) else usual


def _small_certificates_first(
    game: State, president: Entity, corporation: Corporation, usual: Sequence[Certificate]
) -> Sequence[Certificate]:
    held, size = certificates.held(game, president, corporation), game.charter[corporation].president_percent
    small, double = [cert for cert in held if cert.percent < size], [cert for cert in held if cert.percent == size]
    return small[:2] if len(small) > 1 else double


def _claims(game: State, corporation: Corporation) -> list[tuple[Company, Entity, Certificate]]:
    """Each founding company, with its owner and the certificate that is kept for it."""
    founders = [game.rules.companies[name] for name in _FOUNDERS[corporation.id]]
    kept = reserved_shares.reserved(game, corporation)
    return [(company, game.owner[company] or POOL, cert) for company, cert in zip(founders, kept, strict=True)]


def _found(game: State, corporation: Corporation) -> None:
    claims = _claims(game, corporation)
    nationals.float_with(game, corporation, _CAPITAL)
    for company, owner, cert in claims:
        reserved_shares.award(game, [cert], owner, company)
        companies.close(game, company)
        if minor := game.rules.minors.get(company.id):
            nationals.take_over(game, corporation, minor)
            token_merging.exchange(game, game.tokens[minor][0], stations.unplaced(game, corporation)[0])
            closing.close(game, minor)
    owners, stakes = [owner for _, owner, _ in claims], certificates.player_stakes(game, corporation)
    leaders = {player for player, stake in stakes.items() if stake == max(stakes.values())}
    if owners[0] not in leaders and not leaders.issubset(owners):
        faults.SITE_FAULT[game] = f"it cannot rank a largest holder of {corporation} who owned none of its founders"
    nationals.elect_president(game, corporation, owners)
    if game.trains[corporation]:
        _SORTING_TRAINS[game] += (corporation,)


def _ballot(game: State, corporation: Corporation) -> Ballot:
    """The minors' owners vote first, by the minors' numbers. Shares in the market count against."""
    minors = list(game.rules.minors)
    claims = sorted(_claims(game, corporation), key=lambda claim: [*minors, claim[0].id].index(claim[0].id))
    votes: dict[Entity, int] = {}
    for _, owner, cert in claims:
        votes[owner] = votes.get(owner, 0) + cert.percent
    for player in game.players:
        if bought := certificates.percent_held(game, player, corporation):
            votes[player] = votes.get(player, 0) + bought
    return Ballot(corporation, tuple(votes.items()))


def _show_ballot(game: State) -> Figures:
    if (ballot := _BALLOT[game]) is not None:
        yield BANK, f"Votes to found {ballot.corporation}", f"{ballot.in_favour}% of the {_MAJORITY}% needed"
        yield from ((voter, "Votes", f"{percent}%") for voter, percent in ballot.to_vote)


class MergerRound(Round):
    kind = "stock"  # So the site counts it.
    title = "Merger round"

    @override
    def begin(self, game: State) -> None:
        for corporation in _unfounded(game):
            if corporation.id in _FORCED[game]:
                _found(game, corporation)
            else:
                _BALLOT[game] = _ballot(game, corporation)
        turns.reconsider(game)


class Vote(Step):
    """Game files record a vote as a purchase of "yes" or "no"."""

    task = "vote on a merger"

    @override
    def is_active(self, game: State) -> bool:
        return _BALLOT[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        ballot = _BALLOT[game]
        return ballot.to_vote[0][0] if ballot else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SpecialBuy,) if entity is self.actor(game) else ()

    def list_special_buy(self, game: State, voter: Entity) -> list[SpecialBuy]:
        return [SpecialBuy(voter, answer, 0) for answer in ("yes", "no")]

    def on_special_buy(self, game: State, action: SpecialBuy) -> None:
        ballot = _BALLOT[game]
        if ballot is None or action not in self.list_special_buy(game, action.entity):
            raise IllegalAction('a vote is "yes" or "no", and costs nothing')
        corporation, ((voter, percent), *others), in_favour = ballot
        game.note("{} votes {} on founding {}, with {}%", voter, action.description, corporation, percent)
        in_favour += percent if action.description == "yes" else 0
        _BALLOT[game] = None
        if in_favour >= _MAJORITY:
            _found(game, corporation)
        elif in_favour + sum([percent for _, percent in others]) >= _MAJORITY:
            _BALLOT[game] = Ballot(corporation, tuple(others), in_favour)
        else:
            game.note("{} is not founded yet", corporation)


class KeepTrains(DiscardTrainStep):
    """A corporation that has just been founded may discard any of its trains."""

    task = "discard trains, or keep them"

    @override
    def is_active(self, game: State) -> bool:
        return bool(_SORTING_TRAINS[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return _SORTING_TRAINS[game][0]

    @override
    def candidates(self, game: State) -> Sequence[Entity]:
        return _SORTING_TRAINS[game][:1]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (DiscardTrain,) if trains.must_discard(game, as_operator(entity)) else (DiscardTrain, Pass)

    @override
    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        super().on_discard_train(game, action)
        if not game.trains[as_operator(action.entity)]:
            _SORTING_TRAINS[game] = _SORTING_TRAINS[game][1:]

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} keeps its trains", action.entity)
        _SORTING_TRAINS[game] = _SORTING_TRAINS[game][1:]
