"""Companies that lay a tile at the moment when a corporation buys them."""

from collections.abc import Sequence

from convert18.kit import Ability, Company, CompanyTrackStep, Entity, Pass, State, abilities, company_steps, override

__all__ = ["SellerLaysTrackStep"]


class TrackOnSaleStep(CompanyTrackStep):
    """Play waits until the company has laid its tile or declined to."""

    @override
    def holds_for(self, game: State) -> Company | None:
        return company_steps.JUST_SOLD[game] if self.sale_abilities(game) else super().holds_for(game)

    def sale_abilities(self, game: State) -> Sequence[Ability]:
        company = company_steps.JUST_SOLD[game]
        return abilities.usable(game, company, "tile_lay", times=("sold",)) if company else ()

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        on_sale = bool(self.sale_abilities(game))
        super().on_pass(game, action)
        if on_sale:
            self.finish(game)


class SellerLaysTrackStep(TrackOnSaleStep):
    """The player who sold the company pays for its tile."""

    @override
    def payer(self, game: State, company: Entity) -> Entity:
        seller = company_steps.LAST_SELLER[game]
        return (
            seller
            if seller and company is company_steps.JUST_SOLD[game] and self.sale_abilities(game)
            else super().payer(game, company)
        )
