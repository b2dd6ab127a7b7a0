"""1822PNW and its scenarios: there are no concessions, and a major is formed when two of one player's minors merge."""

from convert18.kit import (
    Corporation,
    OperatingRound,
    Operator,
    Rulebook,
    SellShares,
    State,
    issues,
    opening,
    override,
    payouts,
    stations,
    trading,
)
from convert18.mechanics import attached_trains
from convert18.mechanics.dividends import Moves
from convert18.rules.families.g_1822 import acquisitions, boxes, family_rules, fleet, privates, stock
from convert18.rules.families.g_1822.cards import is_major, method_data
from convert18.rules.families.g_1822.northwest import associations, building, earnings, formation, regionals

__all__ = ["northwestern_rules"]

_COMPANY_TRAINS = {"P1": "5P-0", "P2": "2P-0", "P3": "LP-0", "P4": "LP-1", "P5": "P+-0", "P6": "P+-1"}
_TRIPLE_JUMP_UP_TO = 150  # The highest share price that can rise by three steps.


def northwestern_rules(book: Rulebook) -> None:
    """The title then puts its cards in order, with `stacks`."""
    constants = book.setup.constants
    unpaid = (*constants["PRIVATE_MAIL_CONTRACTS"], building.BUILDER, earnings.LUMBER_BARON)
    family_rules(book, _COMPANY_TRAINS, unpaid)
    book.use_rounds(Operating=OperatingRound)
    boxes.three_stacks(book)
    book.set(next_sr_player_order="most_cash")
    book.round("operating").replace(stock.TreasuryStep, TreasuryStep).only_if(TreasuryStep, is_major)
    book.adjust(payouts.price_moves, _a_third_step_while_cheap)

    book.adjust(opening.home_reservers, lambda game, usual: [each for each in usual if not is_major(game, each)])
    book.replace(stations.home_token_squeezes, lambda game: True)
    acquisitions.ferry(book, method_data(book, "G1822PNW::Connections#connected_to_port?")[0])
    associations.association_rules(book)
    formation.formation_rules(book)
    regionals.regional_rules(book)

    building.track_rules(book)
    earnings.revenue_rules(book)
    attached_trains.offer(book, fleet.pullman())
    privates.card_mover(book, constants["COMPANY_LUR"], frees_token=True)
    privates.phase_revenue(book, {})  # The scenarios' trains still announce their end.


def _a_third_step_while_cheap(game: State, operator: Operator, paid_out: int, usual: Moves) -> Moves:
    price = game.price[operator].price
    return (
        [("right", 3)] if is_major(game, operator) and price <= _TRIPLE_JUMP_UP_TO and paid_out >= 3 * price else usual
    )


class TreasuryStep(stock.TreasuryStep):
    """Older games issued shares at the price before its fall. The site still takes that, so we do, unlisted."""

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        major, bundle = action.entity, action.shares
        assert isinstance(major, Corporation)
        if bundle.share_price != game.price[major].price:
            super().on_sell_shares(game, action)
            return
        issues.one_of(game, bundle._replace(share_price=None), trading.issuable(game, major))
        game.note("{} issues at the price before its fall, as under older rules", major)
        issues.issue(game, bundle)
        self.finish(game)
