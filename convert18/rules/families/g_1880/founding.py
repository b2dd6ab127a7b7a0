"""A founder takes a slot of the par chart, a presidency of some size, and building permits: the larger, the fewer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    Cell,
    Choose,
    Corporation,
    Entity,
    GameTable,
    Offers,
    Operator,
    Par,
    PendingParStep,
    RoundVar,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    certificates,
    company_sales,
    gifts,
    market,
    money,
    operators,
    override,
    rule,
    trading,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.stock import ParOnTerms
from convert18.rules.families.g_1880 import investors

PERMIT_TABLE = "G1880::Game#setup_building_permits"
_SLOTS_AT_A_PRICE = 4


class Application(NamedTuple):
    """A corporation whose founder is still choosing its terms."""

    par: Par
    is_sized: bool = False


PERMITS = GameTable[Entity, str]("")  # A letter for each era in which it may build.
_PAR_SLOT = GameTable[Corporation, tuple[Cell, int] | None](None)
_APPLICATION = RoundVar[Application | None](None)


def add_to(book: Rulebook) -> None:
    moves.use(book, ParOnTerms)
    book.use_steps(CompanyPendingPar=GiftParStep)
    book.round("initial").prepend(CharterStep())
    book.round("stock").insert_before(StockTurnStep, CharterStep())
    book.replace(operators.operating_order, _by_par_chart)


def par_chart(game: State) -> list[tuple[Corporation, tuple[Cell, int]]]:
    """The corporations in their slots, dearest first."""
    taken = [(corporation, place) for corporation, place in _PAR_SLOT.items(game) if place]
    return sorted(taken, key=lambda entry: (-entry[1][0].price, entry[1][1]))


def _by_par_chart(game: State) -> list[Operator]:
    return [each for each in (*game.minors, *dict(par_chart(game))) if each in game.floated]


def permits_by_percent(game: State) -> dict[int, Sequence[str]]:
    """For each size of presidency, the permits to choose from."""
    return {int(percent): permits for percent, permits in game.rules.constants[PERMIT_TABLE][0].items()}


@rule
def permit_choices(game: State, corporation: Corporation) -> Sequence[str]:
    """What a founder chooses from, once the presidency has its size."""
    return permits_by_percent(game)[game.charter[corporation].president_percent]


def comes_with_a_company(game: State, corporation: Entity) -> bool:
    """Whether a corporation's presidency is sold in the opening auction."""
    cards = game.rules.printed.abilities
    return any(f"{corporation.id}_0" in ability.shares for company in game.companies for ability in cards[company])


def in_free_slots(game: State, pars: Iterable[Par]) -> Iterator[Par]:
    """Each par in each slot that is left at its price."""
    taken = dict(par_chart(game)).values()
    for par in pars:
        for slot in range(_SLOTS_AT_A_PRICE):
            if (par.share_price, slot) not in taken:
                yield ParOnTerms(par.entity, par.corporation, par.share_price, slot)


class Founding(Step):
    """A step at which a par begins. `CharterStep` asks what else there is to choose, and hands the par back."""

    def found(self, game: State, par: Par) -> None:
        raise NotImplementedError

    def apply(self, game: State, par: Par) -> None:
        assert isinstance(par, ParOnTerms)
        if par.slot is None or par.slot not in range(_SLOTS_AT_A_PRICE):
            raise IllegalAction(f"a par names its slot in the par chart, from 0 to {_SLOTS_AT_A_PRICE - 1}")
        if (par.share_price, par.slot) in dict(par_chart(game)).values():
            raise IllegalAction("that slot of the par chart is taken")
        if par not in self.choices(game, par.entity, Par):
            raise IllegalAction(
                f"{par.entity} cannot start {par.corporation} at {money.as_text(game, par.share_price.price)}"
            )
        _PAR_SLOT[game, par.corporation] = (par.share_price, par.slot)
        game.note("{} takes slot {} at {:$} for {}", par.entity, par.slot + 1, par.share_price.price, par.corporation)
        _go_on(game, Application(par))


class GiftParStep(Founding, PendingParStep):
    @override
    def list_par(self, game: State, player: Entity) -> Iterator[Par]:
        return in_free_slots(game, super().list_par(game, player))

    @override
    def on_par(self, game: State, action: Par) -> None:
        self.apply(game, action)

    @override
    def found(self, game: State, par: Par) -> None:
        market.set_par(game, par.corporation, par.share_price)
        trading.buy(game, par.entity, gifts.gift_shares(game, company_sales.AWAITING_PAR[game][0])[0], 0)
        operators.after_par(game, par.corporation)
        company_sales.AWAITING_PAR[game] = company_sales.AWAITING_PAR[game][1:]


class CharterStep(Step):
    """The founder chooses the presidency's percentage, and then the permits."""

    task = "choose the size of the presidency, and then its building permits"

    @override
    def is_active(self, game: State) -> bool:
        return _APPLICATION[game] is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return application.par.entity if (application := _APPLICATION[game]) else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is self.actor(game) else ()

    def list_choose(self, game: State, founder: Entity) -> list[Choose]:
        application = _APPLICATION[game]
        assert application
        return [Choose(founder, answer) for answer in _answers(game, application)]

    def on_choose(self, game: State, action: Choose) -> None:
        application = _APPLICATION[game]
        assert application
        answers = {str(answer): answer for answer in _answers(game, application)}
        if str(action.choice) not in answers:
            raise IllegalAction(f"the choice is {' or '.join(answers)}")
        _settle(game, application, answers[str(action.choice)])


def _answers(game: State, application: Application) -> Sequence[int | str]:
    par = application.par
    if application.is_sized:
        return permit_choices(game, par.corporation)
    charter = game.charter[par.corporation]
    if comes_with_a_company(game, par.corporation):
        return [charter.president_percent]
    affordable = game.cash[par.entity] // par.share_price.price * charter.share_percent
    return [percent for percent in permits_by_percent(game) if percent <= affordable]


def _go_on(game: State, application: Application) -> None:
    _APPLICATION[game] = application
    if len(answers := _answers(game, application)) == 1:
        _settle(game, application, answers[0])


def _settle(game: State, application: Application, answer: int | str) -> None:
    par = application.par
    if isinstance(answer, int):
        game.note("The presidency of {} is {}%", par.corporation, answer)
        _resize_presidency(game, par.corporation, answer)
        _go_on(game, application._replace(is_sized=True))
        return
    game.note("{} gets the building permits {}", par.corporation, answer)
    PERMITS[game, par.corporation], _APPLICATION[game] = answer, None
    game.round.step(Founding).found(game, par)
    investors.reserve_share(game, par.corporation)


def _resize_presidency(game: State, corporation: Corporation, percent: int) -> None:
    """It takes in the last of the certificates that are for sale."""
    office, *others = certificates.in_ipo(game, corporation)
    count = certificates.as_shares(game, corporation, percent - office.percent)
    taken_in = [cert for cert in reversed(others) if cert.buyable][:count]
    left = [cert for cert in others if cert not in taken_in]
    certificates.set_held(game, corporation, corporation, [office._replace(percent=percent), *left])
    operators.amend(game, corporation, president_percent=percent)
