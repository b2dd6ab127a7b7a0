"""President's certificates that are larger than printed."""

from convert18.kit import Corporation, State, certificates, operators

__all__ = ["enlarge"]


def enlarge(game: State, corporation: Corporation) -> None:
    """At set-up, the president's certificate takes in the last ordinary one."""
    president, *others, last = certificates.held(game, corporation, corporation)
    percent = president.percent + last.percent
    certificates.set_held(game, corporation, corporation, [president._replace(percent=percent), *others])
    operators.amend(game, corporation, president_percent=percent)
