"""Certificates that lie in the initial offering but are not for sale, because they are kept for an exchange."""

from collections.abc import Collection, Sequence

from convert18.kit import Bundle, Certificate, Corporation, Entity, State, certificates

__all__ = ["award", "percent_for_sale", "release", "reserve", "reserved"]


def reserve(game: State, corporation: Corporation, numbers: Collection[int]) -> None:
    """Keep back the certificates with these numbers."""
    certificates.reprint(
        game, corporation, lambda cert: cert._replace(buyable=False) if cert.number in numbers else cert
    )


def reserved(game: State, corporation: Corporation) -> list[Certificate]:
    """The certificates that are still kept back."""
    return [cert for cert in certificates.in_ipo(game, corporation) if not cert.buyable]


def percent_for_sale(game: State, corporation: Corporation) -> int:
    """The rest of the initial offering."""
    return sum([cert.percent for cert in certificates.in_ipo(game, corporation) if cert.buyable])


def release(game: State, cert: Certificate) -> Certificate:
    """Make a reserved certificate an ordinary one, and return it as it then is."""
    freed = cert._replace(buyable=True)
    certificates.reprint(game, cert.corporation, lambda each: freed if each == cert else each)
    return freed


def award(game: State, certs: Sequence[Certificate], holder: Entity, given_up: Entity) -> Bundle:
    """Hand certificates of the initial offering to the holder of what is `given_up`. The president stays the same."""
    corporation = certs[0].corporation
    bundle = Bundle.of(certificates.ipo_holder(game, corporation), *(release(game, cert) for cert in certs))
    game.note("{} receives {}% of {} for {}", holder, bundle.percent, corporation, given_up)
    certificates.hand_over(game, bundle.certs, bundle.holder, holder)
    return bundle
