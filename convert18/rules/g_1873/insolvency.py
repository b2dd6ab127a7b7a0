"""A corporation that cannot pay its way loses its shareholders, and is refitted at the market's or the bank's cost."""

from convert18.kit import BANK, POOL, Corporation, Operator, State, Train, certificates, market, money, presidency
from convert18.rules.g_1873 import concessions, equipment, mines, shares
from convert18.rules.g_1873.charters import MINES, is_local_railway, is_railway
from convert18.rules.g_1873.equipment import MACHINE, TRAIN

MOST_STEPS_UP = 3


def reorganise(game: State, corporation: Operator) -> None:
    assert isinstance(corporation, Corporation)
    game.note("{} is insolvent, and its shareholders lose their shares", corporation)
    for player in game.players:
        certificates.hand_over(game, certificates.held(game, player, corporation), player, POOL)
    presidency.appoint(game, corporation, POOL)
    needed = _cards_needed(game, corporation)
    sort = TRAIN if is_railway(game, corporation) else MACHINE
    models = [model for card in needed if (model := equipment.side(card, sort))]
    _raise(game, corporation, sum(model.price for model in models))

    own = MINES[game, corporation]
    for train in [train for holder in (corporation, *own) for train in game.trains[holder]]:
        if equipment.upkeep(game, train):
            equipment.scrap(game, train)
    for card, model in zip(needed, models, strict=True):
        equipment.buy(game, corporation, card, model, model.price)
        if own:
            size = equipment.size(game, card)
            outdated = [mine for mine in own if equipment.machine_size(game, mine) < size]
            empty_first = sorted(outdated, key=lambda mine: equipment.machine_size(game, mine) > 1)
            equipment.install(game, card, empty_first[:size])
    concessions.fulfil(game, corporation)


def _cards_needed(game: State, corporation: Corporation) -> list[Train]:
    """From the top of the depot: enough to replace all that costs maintenance and that it cannot do without."""
    if is_railway(game, corporation):
        is_sound = any(not equipment.upkeep(game, train) for train in equipment.owned(game, corporation, TRAIN))
        return [] if is_sound or is_local_railway(game, corporation) else [game.upcoming[0]]
    worn_out = sum(equipment.machine_upkeep(game, mine) > 0 for mine in MINES[game, corporation])
    cards: list[Train] = []
    while sum(equipment.size(game, card) for card in cards) < worn_out:
        cards.append(game.upcoming[len(cards)])
    return cards


def _raise(game: State, corporation: Corporation, cost: int) -> None:
    """It sells its shares, and grows to sell more. What the bank then makes up lifts its price."""
    shares.issue_all(game, corporation)
    while game.cash[corporation] < cost and game.charter[corporation].total_shares in mines.NEXT_SIZE:
        mines.grow(game, corporation)
        shares.issue_all(game, corporation)
    if (gift := cost - game.cash[corporation]) > 0:
        money.pay(game, BANK, gift, corporation)
        game.note("The bank gives {} the {:$} that it lacks", corporation, gift)
        if gift > (price := game.price[corporation].price):
            market.move(game, corporation, "right", min(gift // price, MOST_STEPS_UP))
