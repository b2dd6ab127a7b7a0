"""1858 India: the rules of 1858, with changes of gauge, Pullmans, locomotive works, and mines, oil and ports."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1858 import family_rules, track
from convert18.rules.g_1858_india import equipment, regauging, resources

FINGERPRINT = "d639a5df6a294362"


def rules(book: Rulebook) -> None:
    family_rules(book)
    book.use_steps(Track=track.TwoGaugeTrackStep)
    regauging.add_to(book)
    resources.add_to(book)
    equipment.add_to(book)
