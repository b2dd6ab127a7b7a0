"""What differs between two titles, in a player's words."""

from convert18.diff.change import Change
from convert18.diff.titles import diff_titles

__all__ = ["Change", "diff_titles"]
