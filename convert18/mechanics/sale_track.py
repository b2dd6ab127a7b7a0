"""Companies that lay a tile at the moment when a corporation buys them."""

from collections.abc import Sequence

from convert18.engine import abilities
from convert18.engine.abilities import Ability
from convert18.engine.actions import Pass
from convert18.engine.entities import Company, Entity
from convert18.engine.state import State
from convert18.engine.steps.company import JUST_SOLD, LAST_SELLER
from convert18.engine.steps.company_track import CompanyTrackStep


class TrackOnSaleStep(CompanyTrackStep):
    """Play waits until the company has laid its tile or declined to."""

    def holds_for(self, game: State) -> Company | None:
        return JUST_SOLD[game] if self.sale_abilities(game) else super().holds_for(game)

    def sale_abilities(self, game: State) -> Sequence[Ability]:
        company = JUST_SOLD[game]
        return abilities.usable(game, company, "tile_lay", times=("sold",)) if company else ()

    def on_pass(self, game: State, action: Pass) -> None:
        on_sale = bool(self.sale_abilities(game))
        super().on_pass(game, action)
        if on_sale:
            self.finish(game)


class SellerLaysTrackStep(TrackOnSaleStep):
    """The player who sold the company pays for its tile."""

    def payer(self, game: State, company: Entity) -> Entity:
        seller = LAST_SELLER[game]
        return (
            seller
            if seller and company is JUST_SOLD[game] and self.sale_abilities(game)
            else super().payer(game, company)
        )
