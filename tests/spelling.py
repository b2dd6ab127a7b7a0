"""Reaching a game's actions through the symbols of `convert18.rl`."""

from convert18.rl.decision import Decision, spelling
from convert18.rl.symbols import Speller

_ACTIONS_READ = 600


def reached(action, listed, speller):
    """What a decision among the listed actions comes to, for an agent who spells this one."""
    outcome, symbols = Decision.among(listed, speller), spelling(action, speller)
    while isinstance(outcome, Decision):
        assert symbols[len(outcome.chosen)] in outcome.options, action
        outcome = outcome.choose(symbols[len(outcome.chosen)])
    return outcome


def check_listed_actions(game, symbols, sampled=4):
    """Each has a spelling of its own, in known symbols. Some are then followed to their lowest and highest price."""
    listed = game.legal_actions()
    speller = Speller(symbols, game.position(game.decider), game.players.index(game.decider))
    spelled = {spelling(action, speller) for action in listed}
    assert len(spelled) == len({str(action.to_dict()) for action in listed})
    assert {symbol for each in spelled for symbol in each} <= symbols.index.keys()
    for action in listed[:: len(listed) // sampled + 1]:
        prices = getattr(action, "prices", None)
        for wanted in [action.at_price(prices[0]), action.at_price(prices[-1])] if prices else [action]:
            assert reached(wanted, listed, speller).to_dict() == wanted.to_dict()


def positions_before_each_new_shape(corpus, record):
    """The game before the first action of each kind and set of fields."""
    firsts = {}
    for number, action in enumerate(record["actions"][:_ACTIONS_READ]):
        firsts.setdefault((action["type"], *action), number)
    wanted = set(firsts.values())
    for number, game in zip(range(max(wanted) + 1), corpus.replay(record, trust=True), strict=False):
        if number in wanted:
            yield game
