"""President's certificates that are larger than printed."""

from convert18.kit import Bundle, Corporation, State, certificates, operators

__all__ = ["enlarge", "player_could_take_over"]


def enlarge(game: State, corporation: Corporation) -> None:
    """At set-up, the president's certificate takes in the last ordinary one."""
    president, *others, last = certificates.held(game, corporation, corporation)
    percent = president.percent + last.percent
    certificates.set_held(game, corporation, corporation, [president._replace(percent=percent), *others])
    operators.amend(game, corporation, president_percent=percent)


def player_could_take_over(game: State, bundle: Bundle) -> bool:
    """For `presidency.can_dump`, where corporations hold shares but never preside."""
    cert, stakes = bundle.presidents_cert, certificates.player_stakes(game, bundle.corporation)
    return not cert or any(stake >= cert.percent for player, stake in stakes.items() if player is not bundle.holder)
