"""1858: private railways build Iberia's first track, broad or metre gauge, and are then exchanged for shares."""

from convert18.kit import Rulebook, State, chance, opening
from convert18.rules.families.g_1858 import family_rules, fleet, railways, track

FINGERPRINT = "41638989eb4eb039"

_WITHHELD_FROM_TWO_PLAYERS = (5, 2)  # Of each batch of railways.


def rules(book: Rulebook) -> None:
    family_rules(book)
    book.keep_standard("Route")
    book.use_steps(Track=track.TwoGaugeTrackStep, BuyTrain=fleet.OptionalTrainStep)
    if book.players == 2:
        book.after(opening.set_up, _withhold_railways)


def _withhold_railways(game: State) -> None:
    for batch, count in zip(railways.BATCHES, _WITHHELD_FROM_TWO_PLAYERS, strict=False):
        on_map = [company for company in railways.of_batches(game, batch) if railways.minor_of(game, company)]
        drawn = chance.shuffled(game, on_map)[:count]
        railways.WITHHELD[game] |= set(drawn)
        game.note("Nobody may buy {}", ", ".join(company.id for company in drawn))
