"""1822MRS: a shorter 1822 on the southern part of the map."""

from convert18.kit import Rulebook
from convert18.rules.families.g_1822.britain import british_rules

FINGERPRINT = "5ab617d2393f511f"


def rules(book: Rulebook) -> None:
    first_minor = "BIDDING_BOX_START_MINOR_ADV" if book.has_option("advanced") else "BIDDING_BOX_START_MINOR"
    british_rules(book, book.setup.constants[first_minor])
