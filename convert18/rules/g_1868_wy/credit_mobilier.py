"""The Crédit Mobilier: whoever builds the line west from Omaha, the Union Pacific's shareholders are paid its cost."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    CompanyTrackStep,
    Entity,
    GameVar,
    Hex,
    LayTile,
    Offers,
    Rulebook,
    State,
    Step,
    TrackStep,
    TurnVar,
    Work,
    abilities,
    board,
    construction,
    flow,
    money,
    override,
    payouts,
    reach,
)
from convert18.mechanics import moves
from convert18.mechanics.moves.track import CreditMobilier
from convert18.rules.g_1868_wy import ames_share, building, spikes
from convert18.rules.g_1868_wy.cards import phase_number, union_pacific

LAST_PHASE = 4
BORDER_COST = 30

PAID_TO_COLUMN = GameVar[int | None](None)
CLAIMS = TurnVar[tuple[tuple[Hex, int], ...]](())  # This turn's tiles that pay once they are joined to Omaha.
# The site adds a border's cost to any hex without borders, if the last of the hexes with costly ones still had any.
HAD_BORDER = GameVar(False)
HAS_BORDER = GameVar(False)


def pays_for_building_west(book: Rulebook) -> None:
    moves.use(book, CreditMobilier)
    book.round("operating").insert_before(CompanyTrackStep, PayoutStep())
    book.before(flow.before_action, _note_border)
    book.after(construction.after_lay, _claim)


def _column(hex: Hex) -> int:
    return int(hex.id[1:])


def _is_further_west(game: State, hex: Hex) -> bool:
    return _column(hex) < (PAID_TO_COLUMN[game] or int(game.rules.constants["OMAHA_COLUMN"]))


def _note_border(game: State, action: Action) -> None:
    if isinstance(action, LayTile) and action.hex.id in game.rules.constants["CM_BORDER_HEXES"]:
        HAD_BORDER[game] = bool(game.borders.get(action.hex))


def _amount(game: State, hex: Hex) -> int:
    is_yellow = game.laid[hex].tile.color == "yellow"
    terrain = game.rules.printed.laid[hex].tile.cost if is_yellow else building.CROSSING_COST
    return terrain + BORDER_COST * (HAD_BORDER[game] and not HAS_BORDER[game])


def _claim(game: State, work: Work) -> None:
    hex, constants = work.old.hex, game.rules.constants
    if HAD_BORDER[game] and hex.id != constants["WIND_RIVER_CANYON_HEX"]:
        HAS_BORDER[game] = bool(game.borders.get(hex))
    is_open = phase_number(game) <= LAST_PHASE and spikes.GOLDEN not in spikes.DRIVEN[game]
    is_new_line = work.tile.color == "yellow" or building.is_crossing(game, work.tile)
    if is_open and is_new_line and hex.id in constants["CREDIT_MOBILIER_HEXES"] and (amount := _amount(game, hex)):
        CLAIMS[game] = tuple((dict(CLAIMS[game]) | {hex: amount}).items())


def _due(game: State) -> tuple[Hex, int] | None:
    """The easternmost claim that extends the line."""
    claims = [claim for claim in CLAIMS[game] if _is_further_west(game, claim[0])]
    if not claims:
        return None
    (omaha,) = spikes.plans(game)[spikes.GOLDEN]["start_hex_ids"]
    line = reach.traced(game, union_pacific(game), starts=board.tile_on(game, omaha).stops, through_tokens=True).hexes
    return max((claim for claim in claims if claim[0] in line), key=lambda claim: _column(claim[0]), default=None)


class PayoutStep(Step):
    """Game files record each payment, as an action of the builder."""

    task = "pay the Crédit Mobilier"
    is_automatic = True

    @override
    def is_active(self, game: State) -> bool:
        if not CLAIMS[game]:
            return False
        is_building = abilities.LAYING_TOGETHER[game] or game.round.step(TrackStep).is_active(game)
        return bool(is_building and _due(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return abilities.LAYING_TOGETHER[game] or super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (CreditMobilier,) if entity is self.actor(game) else ()

    def list_credit_mobilier(self, game: State, builder: Entity) -> list[CreditMobilier]:
        return [CreditMobilier(builder, *claim)] if (claim := _due(game)) else []

    def on_credit_mobilier(self, game: State, action: CreditMobilier) -> None:
        (due,) = self.list_credit_mobilier(game, action.entity)
        if action.hex is not due.hex or (action.amount != due.amount and not game.trusting):
            raise IllegalAction(f"the Crédit Mobilier is to pay {money.as_text(game, due.amount)} for {due.hex}")
        PAID_TO_COLUMN[game], railroad = _column(due.hex), union_pacific(game)
        charter = game.charter[railroad]
        per_share = _amount(game, due.hex) // charter.total_shares
        stakes = {railroad: payouts.treasury_stake(game, railroad), **ames_share.registered_stakes(game)}
        for holder, percent in stakes.items():
            if amount := percent // charter.share_percent * per_share:
                money.pay(game, BANK, amount, holder)
                game.note("{} receives {:$} from the Crédit Mobilier for {}", holder, amount, due.hex)
