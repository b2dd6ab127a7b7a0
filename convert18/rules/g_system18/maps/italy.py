"""Northern Italy: capital comes share by share on a market of two dimensions, and corporations issue at will."""

from convert18.kit import Corporation, IssueStep, Rulebook, SellShares, State, issues, override, trading
from convert18.mechanics import treasury_shares
from convert18.rules.g_system18 import incremental, parliament
from convert18.rules.g_system18.restrictions import stations_stay_in_home_region


def rules(book: Rulebook) -> None:
    incremental.capital(book)
    book.set(sell_movement="down_share")
    parliament.rules(book)
    stations_stay_in_home_region(book, "NORTHERN_ITALY")
    book.use_steps(IssueShares=RepeatedIssueStep)
    book.replace(trading.issuable, treasury_shares.issuable_after_second_run)


class RepeatedIssueStep(IssueStep):
    """It stays open after an issue."""

    task = "issue shares"

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        assert isinstance(action.entity, Corporation)
        issues.issue(game, issues.one_of(game, action.shares, trading.issuable(game, action.entity)))
