"""The kinds of action that only some titles have."""

import inspect
import json

import pytest
from ruled import lakes_with
from tables import BUNDLED, act, first_stock_round, listed, refused

from convert18 import IllegalAction
from convert18.engine.actions import STANDARD_KINDS
from convert18.engine.notation import reading
from convert18.kit import Action, BuyShares, Minor, Player, Step, companies, money
from convert18.mechanics import moves
from convert18.mechanics.moves import companies as company_moves
from convert18.mechanics.moves import debts, stock, track, trains
from convert18.mechanics.moves.companies import Offer, OfferAtAuction, SellCompany

KINDS = [
    kind
    for module in (company_moves, debts, stock, track, trains)
    for _, kind in inspect.getmembers(module, inspect.isclass)
    if issubclass(kind, Action) and kind.__module__ == module.__name__
]
# For each field that names something, a piece of 18Lakes.
PIECES = {
    **dict.fromkeys(("company", "from_company", "discounter"), "PT"),
    **dict.fromkeys(("train", "exchange", "base", "additional_train"), "2-0"),
    **{"companies": ["PT", "MD"], "combo_entities": ["PT", "MD"]},
    **{"entity": 1, "entity_type": "player", "corporation": "BEL", "corporations": ["BEL", "FEN"]},
    **{"purchase_for": -1, "purchase_for_type": "player", "borrow_from": "BEL", "borrow_from_type": "corporation"},
    **{"minor": "M", "minors": ["M"], "hex": "C9", "hexes": ["C9"], "tile": "9-0", "trains": ["2-0", "2-1"]},
    **{"shares": ["BEL_1"], "swap": "BEL_2", "assignments": [{"train": "2-0", "corporation": "BEL"}]},
}
FIGURES = {"accept": "false", "extra_due": True, "bids": [0, 5], "slots": [0, 1], "share_price": "100,0,4"}
TEXTS = ("additional_train_variant", "graph_id", "shell", "token_type", "variant")
BOOKKEEPING = {"id", "created_at", "user", "auto_actions", "skip", "original_id"}


def state_with(kind):
    state = lakes_with(lambda book: moves.use(book, kind)).new_game(3).state
    state.owner[Minor("M")] = state.owner[Player(-1)] = None
    return state


def example(state, kind):
    known = PIECES | FIGURES | dict.fromkeys(TEXTS, "x") | {"city": next(iter(state.slots)).id}
    fields = [*kind.written_fields(), *(f"{name}_type" for name in kind.typed_fields), "entity", "entity_type"]
    fields = ["rotation" if name == "copy" else name for name in fields]
    if issubclass(kind, BuyShares):
        fields, known["percent"] = [*fields, "percent"], 10
    return {"type": kind.type} | {name: known.get(name, 2) for name in fields}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_written_as_it_was_read(kind):
    state = state_with(kind)
    written = example(state, kind)
    action = reading.from_dict(state, written)
    assert (type(action), action.to_dict()) == (kind, written)
    assert len({action, reading.from_dict(state, written)}) == 1


@pytest.mark.parametrize(
    ("kind", "fields", "fault"),
    [
        (trains.DoubleHeadTrains, {"trains": ["2-0", "9-9"]}, r"'trains\[1\]' is '9-9', which is not a train"),
        (trains.DoubleHeadTrains, {"trains": "2-0"}, "'trains' is '2-0', which is not a list"),
        (trains.ReassignTrains, {"assignments": [{"train": "2-0"}]}, "'corporation' is missing"),
        (company_moves.Respond, {"accept": "yes"}, "not true or false"),
        (stock.ParOnTerms, {"purchase_for_type": None}, "'purchase_for_type' is missing"),
    ],
)
def test_a_bad_field_is_named(kind, fields, fault):
    state = state_with(kind)
    with pytest.raises(IllegalAction, match=fault):
        reading.from_dict(state, example(state, kind) | fields)


def test_a_title_has_only_the_kinds_that_it_uses():
    class SellCompanyStep(Step):
        blocks = False

        def offers(self, game, entity):
            return (SellCompany,) if entity is self.actor(game) and game.privates[entity] else ()

        def list_sell_company(self, game, player):
            return [SellCompany(player, 5, company) for company in game.privates[player]]

        def on_sell_company(self, game, action):
            companies.close(game, action.company)
            money.pay(game, money.BANK, action.price, action.entity)

    def rules(book):
        moves.use(book, SellCompany, stock.BuySharesOnTerms)
        book.round("stock").prepend(SellCompanyStep())

    game = first_stock_round(lakes_with(rules))
    game.apply(listed(game, "sell_company", company="PT")[0])
    act(game, "buy_shares", shares=["BEL_1"])
    assert game.snapshot()["players"]["1"]["companies"] == ["FC"]
    assert game.snapshot()["players"]["1"]["shares"]["BEL"] == 10
    refused(game, "no action of type 'split'", "split", corporation="BEL")
    refused(first_stock_round(BUNDLED["18Lakes"]), "no action of type", "sell_company", company="PT", price=5)


def test_every_kind_of_the_site_is_known(upstream):
    theirs = {path.stem for path in (upstream / "lib/engine/action").glob("*.rb")} - {"base", "undo", "redo"}
    ours = {kind.type for kind in (*STANDARD_KINDS, *KINDS)}
    assert {name for name in theirs - ours if not name.startswith("program_")} == set()


def test_the_actions_of_real_games_keep_their_fields_and_figures(upstream):
    """Their pieces are swapped for those of 18Lakes, so that no other title need be playable."""
    kinds = {kind.type: kind for kind in KINDS if kind is not OfferAtAuction}
    forms = {}
    for path in sorted((upstream / "public/fixtures").glob("*/*.json")):
        for action in json.loads(path.read_bytes())["actions"]:
            for each in (action, *action.get("auto_actions", ())):
                if each["type"] in kinds:
                    forms[(each["type"], *each, *map(type, each.values()))] = each
    states = {kind: state_with(kind) for kind in KINDS}
    assert len({each["type"] for each in forms.values()}) > 25
    for action in forms.values():
        kind = kinds[action["type"]]
        kind = OfferAtAuction if kind is Offer and "price" not in action else kind
        pieces = PIECES | ({"share_price": "100,0,4"} if action["type"] == "par" else {})
        fields = {name: value for name, value in action.items() if name not in BOOKKEEPING}
        written = {name: pieces.get(name, value) for name, value in fields.items() if value is not False}
        written |= {"percent": 10} if "shares" in written and "percent" in written else {}
        again = reading.from_dict(states[kind], written).to_dict()
        assert {"percent": 10} | again == {"percent": 10} | written
