"""China Rapid Development: share prices follow what a corporation builds, and not what it pays out."""

from convert18.kit import (
    Entity,
    LaidTile,
    Rulebook,
    State,
    Tile,
    TrackStep,
    Work,
    as_operator,
    construction,
    laying,
    market,
    override,
    payouts,
)
from convert18.mechanics.dividends import half_pay
from convert18.rules.g_system18 import incremental


def rules(book: Rulebook) -> None:
    book.set(
        currency_format_str="¥%s",
        tile_lays=({"lay": True, "upgrade": True}, {"lay": "not_if_upgraded", "upgrade": False}),
    )
    book.use_steps(ChinaTrack=BuildOrFallStep, ChinaDividend=payouts.DividendStep)
    incremental.capital(book)
    half_pay(book)
    book.replace(payouts.price_moves, lambda game, operator, paid_out: ())
    book.replace(laying.lay_fee, _half_price_for_stops)
    book.after(construction.after_lay, _rise_for_stops)


class BuildOrFallStep(TrackStep):
    """A turn with no tile costs a step of the share price."""

    @override
    def finish(self, game: State) -> None:
        if not construction.LAYS_USED[game]:
            market.move(game, as_operator(self.actor(game)), "left")
        super().finish(game)


def _half_price_for_stops(game: State, payer: Entity, laid: LaidTile, tile: Tile) -> int:
    return (game.price[as_operator(payer)].price + 1) // 2 if tile.cities or tile.towns else 0


def _rise_for_stops(game: State, work: Work) -> None:
    if work.tile.cities or work.tile.towns:
        market.move(game, as_operator(work.payer), "right")
