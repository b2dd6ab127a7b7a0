"""1836Jr56: the rules of 1856 in the Low Countries, with ports, and one train of each kind from the depot in a turn."""

from convert18.kit import OneOfEachTrainStep, Rulebook
from convert18.mechanics import ports
from convert18.rules.families.g_1856 import family_rules

FINGERPRINT = "c00b545782fd1a79"


def rules(book: Rulebook) -> None:
    family_rules(book, book.setup.constants["DESTINATIONS"], port_company="RdP")
    book.use_steps(BuyTrain=OneOfEachTrainStep)
    ports.pay_for_each_station(book)
