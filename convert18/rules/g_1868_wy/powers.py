"""Private companies: their sale to corporations, their markers, and what goes with them when they close."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Assign,
    AssignStep,
    BuyCompany,
    BuyCompanyStep,
    Company,
    CompanyStep,
    Corporation,
    Entity,
    GameVar,
    Hex,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    abilities,
    as_operator,
    companies,
    company_steps,
    depot,
    override,
    ownership,
)
from convert18.mechanics import company_prices, moves
from convert18.mechanics.moves.companies import ManualCloseCompany
from convert18.rules.g_1868_wy import ames_share, big_boy, booms, development, fleet
from convert18.rules.g_1868_wy.cards import (
    BIG_BOY,
    BONANZA,
    HAHNS_PEAK,
    NO_BUST,
    PURE_OIL,
    UP_COAL,
    card,
    holder,
    phase_number,
)

TRAIN_ON_OFFER = GameVar(False)  # A player is to give the train of the Hahn's Peak to a corporation, or decline.


def private_companies(book: Rulebook) -> None:
    moves.use(book, ManualCloseCompany)
    book.use_steps(Assign=MarkerStep, BuyCompany=AcquireStep, ManualCloseCompany=CloseStep)
    company_prices.priced_between(book, lambda value: (0, 0))
    book.on_event("setup_company_price_up_to_face", lambda game: company_prices.reprice(game, lambda value: (1, value)))
    book.on_event("close_privates", _close_for_phase)
    book.adjust(company_steps.assignable_hexes, _with_room_for_camp)


class AcquireStep(BuyCompanyStep):
    """In the first phase, a company changes hands for nothing."""

    @override
    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        if game.phase.index:
            return super().list_buy_company(game, buyer)
        return (BuyCompany(buyer, 0, company) for company in companies.for_sale(game, buyer))

    @override
    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        if action.price == 0 and action in self.list_buy_company(game, action.entity):
            companies.sell_to_operator(game, action.company, action.entity, 0)
        else:
            super().on_buy_company(game, action)


def _close_for_phase(game: State) -> None:
    match phase_number(game):
        case 5:
            ames_share.exchange(game)
            development.close_wildcat(game, UP_COAL)
            if isinstance(owner := holder(game, HAHNS_PEAK), Corporation):
                _turn_into_train(game, owner)
            TRAIN_ON_OFFER[game] = holder(game, HAHNS_PEAK) is not None
        case 7:
            companies.close(game, card(game, PURE_OIL))
            if camp := booms.OIL_CAMP[game]:
                booms.abandon(game, camp)
        case 8:
            development.close_wildcat(game, BONANZA)


def _turn_into_train(game: State, taker: Operator | None) -> None:
    if taker:
        depot.give(game, fleet.extra_train(game), taker)
        game.note("{} becomes a {} train of {}", card(game, HAHNS_PEAK), fleet.extra_train(game).symbol, taker)
    companies.close(game, card(game, HAHNS_PEAK))
    TRAIN_ON_OFFER[game] = False


def _with_room_for_camp(game: State, ability: Ability, hexes: Sequence[Hex]) -> Sequence[Hex]:
    return [hex for hex in hexes if ability.holder.id != PURE_OIL or booms.has_room_for_oil_camp(game, hex)]


class MarkerStep(AssignStep):
    """The oil camp and the no-bust marker are placed out of turn. Play waits for the gift of the Hahn's Peak train."""

    @override
    def actor(self, game: State) -> Entity | None:
        return card(game, HAHNS_PEAK) if TRAIN_ON_OFFER[game] else None

    @override
    def waits(self, game: State) -> bool:
        return self.actor(game) is not None

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return [card(game, symbol) for symbol in (NO_BUST, PURE_OIL, HAHNS_PEAK)]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game):
            return (Assign, Pass)
        return (Assign,) if self.has_marker(game, entity) else ()

    def has_marker(self, game: State, entity: Entity) -> bool:
        is_owned = isinstance(entity, Company) and game.owner[entity] is not None
        return is_owned and abilities.first_usable(game, entity, "assign_hexes") is not None

    @override
    def list_assign(self, game: State, company: Entity) -> Iterator[Assign]:
        if company.id == HAHNS_PEAK:
            return (Assign(company, each) for each in company_steps.assignable_operators(game, company))
        (ability,) = abilities.usable(game, company, "assign_hexes")
        return (Assign(company, hex) for hex in company_steps.assignable_hexes(game, ability))

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        company, target = action.entity, action.target
        if action not in self.list_assign(game, company):
            raise IllegalAction(f"{company} cannot be assigned to {target}")
        if not isinstance(target, Hex):
            _turn_into_train(game, as_operator(target))
            return
        super().on_assign(game, action)
        if company.id == PURE_OIL:
            booms.found_oil_camp(game, target)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if action.entity.id == HAHNS_PEAK:
            _turn_into_train(game, None)
        else:
            super().on_pass(game, action)


class BustStep(MarkerStep):
    """Play also waits for the no-bust marker, if a city is in danger."""

    @override
    def actor(self, game: State) -> Entity | None:
        saviour = card(game, NO_BUST)
        return super().actor(game) or (saviour if booms.BUSTING[game] and self.has_marker(game, saviour) else None)


class CloseStep(CompanyStep):
    """A player may close a company in their own turn, or in that of their corporation."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Company) or entity.id == PURE_OIL:  # The site fails if that one is closed.
            return ()
        if ownership.player_behind(game, entity) is not ownership.player_behind(game, self.actor(game)):
            return ()
        is_unplaced = entity.id == NO_BUST and abilities.has(game, entity, "assign_hexes")  # It fails here too.
        return (
            (ManualCloseCompany,) if not is_unplaced and abilities.usable(game, entity, "manual_close_company") else ()
        )

    def on_manual_close_company(self, game: State, action: ManualCloseCompany) -> None:
        symbol = action.entity.id
        companies.close(game, card(game, symbol))
        if symbol in development.WILDCATS:
            development.close_wildcat(game, symbol)
        elif symbol == BIG_BOY:
            big_boy.BIG_BOY_TRAIN[game] = None
        elif symbol == NO_BUST:
            booms.withdraw_protection(game)
