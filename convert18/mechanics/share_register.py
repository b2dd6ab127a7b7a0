"""The site's register of who holds how much, which decides presidencies and can part ways with the certificates.

The register follows the percentage that each trade names. The certificates differ from it when a president's
certificate is swapped for ones that do not add up to it, or is sold in part for the wrong change or none. That takes
certificates of odd sizes, or a president who lacks the president's certificate.
"""

from convert18.kit import (
    POOL,
    Bundle,
    Corporation,
    Entity,
    GameTable,
    Rulebook,
    State,
    certificates,
    presidency,
    standard,
    stock_round,
)

__all__ = ["follow_the_register"]

_OVERSTATED = GameTable[tuple[Entity, Corporation], int](0)


def follow_the_register(book: Rulebook) -> None:
    """Settle presidencies by the register."""
    book.replace(presidency.settle_presidency, _settle_and_compare)
    book.replace(presidency.contenders, registered_stakes)
    book.replace(presidency.can_dump, _can_dump)
    book.replace(
        stock_round.is_sold_out, lambda game, corporation: sum(registered_stakes(game, corporation).values()) == 100
    )


def registered_stakes(game: State, corporation: Corporation) -> dict[Entity, int]:
    stakes = certificates.player_stakes(game, corporation)
    return {player: stake + _OVERSTATED[game, (player, corporation)] for player, stake in stakes.items()}


def _can_dump(game: State, bundle: Bundle) -> bool:
    cert = bundle.presidents_cert
    return not cert or any(
        stake >= cert.percent and player is not bundle.holder
        for player, stake in registered_stakes(game, bundle.corporation).items()
    )


def _pay_for_office_again(game: State, bundle: Bundle, president: Entity, previous: Entity) -> None:
    """Whoever takes over by buying the president's certificate from the market still swaps shares for it."""
    corporation = bundle.corporation
    receiver = previous if certificates.percent_held(game, previous, corporation) >= bundle.percent else POOL
    swapped = [cert for cert in presidency.certs_for_swap(game, president, corporation) if not cert.president]
    certificates.hand_over(game, swapped, president, receiver)


def _settle_and_compare(game: State, bundle: Bundle, taker: Entity) -> None:
    corporation = bundle.corporation
    registered = registered_stakes(game, corporation)
    if bundle.holder in registered:
        registered[bundle.holder] += bundle.change_due
    previous = game.owner[corporation]
    standard(presidency.settle_presidency)(game, bundle, taker)
    if bundle.holder is POOL and bundle.presidents_cert and previous and game.owner[corporation] is not previous:
        _pay_for_office_again(game, bundle, taker, previous)
    for player, stake in registered_stakes(game, corporation).items():
        if stake != registered.get(player, 0):
            _OVERSTATED[game, (player, corporation)] += registered.get(player, 0) - stake
