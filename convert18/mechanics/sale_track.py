"""Companies that lay a tile at the moment when a corporation buys them."""

from collections.abc import Sequence

from convert18.kit import (
    Ability,
    Company,
    CompanyTrackStep,
    Entity,
    Pass,
    Rulebook,
    State,
    abilities,
    company_steps,
    company_track,
    override,
)

__all__ = ["TrackOnSaleStep", "seller_pays"]


class TrackOnSaleStep(CompanyTrackStep):
    """Play waits until the company has laid its tile or declined to."""

    @override
    def holds_for(self, game: State) -> Company | None:
        return company_steps.JUST_SOLD[game] if _sale_abilities(game) else super().holds_for(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        on_sale = bool(_sale_abilities(game))
        super().on_pass(game, action)
        if on_sale:
            self.finish(game)


def seller_pays(book: Rulebook) -> None:
    """The player who sold the company pays for its tile."""

    def seller(game: State, company: Entity, usual: Entity) -> Entity:
        on_sale = company is company_steps.JUST_SOLD[game] and _sale_abilities(game)
        return (company_steps.LAST_SELLER[game] or usual) if on_sale else usual

    book.adjust(company_track.payer_for, seller)


def _sale_abilities(game: State) -> Sequence[Ability]:
    company = company_steps.JUST_SOLD[game]
    return abilities.usable(game, company, "tile_lay", times=("sold",)) if company else ()
