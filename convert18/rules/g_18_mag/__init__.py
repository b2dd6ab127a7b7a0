"""18Mag: only minors run trains, and the corporations live on what they sell them: track, trains and rail cars."""

from convert18.errors import UnplayableTitle
from convert18.kit import Rulebook
from convert18.mechanics import special_steps
from convert18.rules.g_18_mag import building, draft, finance, fleet, rail_cars, search, supporters

FINGERPRINT = "64292d7100649558"


def rules(book: Rulebook) -> None:
    if not any("::" in name for name in book.setup.constants):
        raise UnplayableTitle("its file was written by an older release and lacks the draft, so import it again")
    for subject in (draft, building, fleet, rail_cars, search, finance, supporters):
        subject.add_to(book)
    book.round("operating").prepend(special_steps.SpecialBuyStep())
