"""A tender lets one train a turn take in one more town, mine or harbour. One company sells them, and later the bank."""

from dataclasses import replace

from convert18.kit import (
    BANK,
    Action,
    BuyCompany,
    BuyCompanyStep,
    Choose,
    Company,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Player,
    RouteStep,
    Rulebook,
    SpecialBuy,
    State,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    companies,
    company_steps,
    money,
    opening,
    override,
    refuse_if,
    routes,
    snapshot,
    trains,
    turns,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.rules.g_18_esp import fleet

OWNERS = GameVar[frozenset[Entity]](frozenset())
_AT_THE_WORKS, _IN_THE_BANK = GameVar(0), GameVar(0)
_ATTACHED_TO = TurnVar[Train | None](None)

_WORKS = "P5"
_FOR_SALE, _ROYALTY = 5, 20


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyCarriageOrCompany=TenderOrCompanyStep, Route=AttachOrRunStep)
    book.after(opening.set_up, _stock_the_works)
    book.after(companies.sell_to_operator, _wind_up_the_works)
    book.after(companies.close_all, _scrap_the_works)
    book.adjust(routes.running_model, _with_tender)
    book.adjust(snapshot.move_words, _word_the_attachment)
    show_figures(book, _show_tenders)


def give(game: State, operator: Entity) -> None:
    """Nobody keeps two."""
    _IN_THE_BANK[game] += operator in OWNERS[game]
    OWNERS[game] |= {operator}


def _stock_the_works(game: State) -> None:
    _AT_THE_WORKS[game] = _FOR_SALE


def _wind_up_the_works(game: State, company: Company, buyer: Entity, price: int) -> None:
    if company.id == _WORKS:
        _IN_THE_BANK[game] += _AT_THE_WORKS[game]
        _AT_THE_WORKS[game] = 1  # The site counts one that nobody can buy, and so waits for a pass.
        give(game, buyer)
        companies.close(game, company)


def _scrap_the_works(game: State) -> None:
    _AT_THE_WORKS[game] = 0


class TenderOrCompanyStep(BuyCompanyStep):
    task = "buy a tender or a company"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        kinds: list[type[Action]] = [BuyCompany] if company_steps.can_buy_company(game, entity, self.blocks) else []
        if entity not in OWNERS[game] and game.cash[entity] >= game.rules.constants["CARRIAGE_COST"]:
            kinds += [SpecialBuy] * bool(_AT_THE_WORKS[game] + _IN_THE_BANK[game])
        return (*kinds, Pass) if kinds and self.blocks else kinds

    def sellers(self, game: State) -> dict[str, Entity]:
        maker = game.owner[game.rules.companies[_WORKS]]
        sellers: dict[str, Entity] = {"Tender from bank": BANK} if _IN_THE_BANK[game] else {}
        if isinstance(maker, Player) and _AT_THE_WORKS[game]:
            sellers[f"Tender from {maker.name}"] = maker
        return sellers

    def list_special_buy(self, game: State, buyer: Entity) -> list[SpecialBuy]:
        return [SpecialBuy(buyer, ware, game.rules.constants["CARRIAGE_COST"]) for ware in self.sellers(game)]

    def on_special_buy(self, game: State, action: SpecialBuy) -> None:
        """The works and the bank never sell at one time, and players' names in a file may have been changed."""
        buyer, seller = action.entity, next(iter(self.sellers(game).values()), None)
        refuse_if(None if seller else "no tender is left")
        refuse_if(None if action.cost == game.rules.constants["CARRIAGE_COST"] else "that is not a tender's price")
        money.pay(game, buyer, action.cost)
        game.note("{} buys a tender for {:$}", buyer, action.cost)
        if isinstance(seller, Player):
            money.pay(game, BANK, _ROYALTY, seller)
            game.note("{} gets {:$} of that", seller, _ROYALTY)
        (_IN_THE_BANK if seller is BANK else _AT_THE_WORKS)[game] -= 1
        give(game, buyer)


class AttachOrRunStep(RouteStep):
    """The choice is the train's place among those that can run."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        run = tuple(super().offers(game, entity))
        return (*run, Choose) if run and entity in OWNERS[game] and not _ATTACHED_TO[game] else run

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        return [Choose(operator, str(place)) for place, _ in enumerate(trains.runnable(game, operator))]

    def on_choose(self, game: State, action: Choose) -> None:
        operator = as_operator(action.entity)
        places = [each.choice for each in self.list_choose(game, operator)]
        refuse_if(None if str(action.choice) in places else f"{operator} has no such train to run")
        _ATTACHED_TO[game] = train = _chosen(game, action)
        game.note("{} attaches its tender to a {} train", operator, trains.model(game, train).name)


def _chosen(game: State, action: Choose) -> Train:
    return trains.runnable(game, as_operator(action.entity))[int(str(action.choice))]


def _with_tender(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    cities, towns = fleet.length(model)
    return replace(model, distance=fleet.allowances(cities, towns + 1)) if train is _ATTACHED_TO[game] else model


def _word_the_attachment(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(action, Choose) and isinstance(turns.waiting_step(game), AttachOrRunStep):
        return "attach the tender", trains.model(game, _chosen(game, action)).name
    return usual


def _show_tenders(game: State) -> Figures:
    return ((each, "Tender", "yes") for each in game.corporations if each in OWNERS[game])
