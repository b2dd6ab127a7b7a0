"""What follows from the number of players: who may play, with which rules, and with how much."""

from convert18.importer.base_game.choice import Choice
from convert18.importer.base_game.game import Game
from convert18.ruby import Raised
from convert18.ruby.dispatch import send
from convert18.ruby.values import Value, symbol


def _unsuited_rules(game: Game) -> list[Value]:
    limits = ((rule.get(symbol("sym")), rule.get(symbol("players"))) for rule in game.constant("OPTIONAL_RULES"))
    return [name for name, counts in limits if counts and not send(counts, "include?", [game.player_count()])]


def rules_in_force(game: Game, chosen: Value) -> Value:
    """The chosen rules, less those that are meant for other player counts."""
    unsuited = _unsuited_rules(game)
    game.notes |= {"limits_rules_by_players": True, "settled": {}}
    if not isinstance(chosen, Choice):
        return send(send(chosen or [], "map", [], lambda rule: send(rule, "to_sym", [])), "-", [unsuited])
    rules = chosen.copy().settle(unsuited, False)
    game.notes["settled"] = dict(rules.settled)
    return rules


def refuse_wrong_count(game: Game) -> None:
    if game.constant("PLAYER_RANGE") is not None:
        arguments = [game.get("@optional_rules"), game.player_count()]
        fewest, most = (send(game.cls, limit, arguments) for limit in ("min_players", "max_players"))
        if not fewest <= game.player_count() <= most:
            raise Raised(f"these rules are for {fewest} to {most} players")


def _for_this_count(game: Game, amount: Value) -> Value:
    """An amount is one figure, or a table of them by the number of players."""
    return send(amount, "[]", [game.player_count()]) if isinstance(amount, dict) else amount


def bank_size(game: Game) -> Value:
    return 0 if game.call("unlimited_bank?") else _for_this_count(game, game.constant("BANK_CASH"))


def hand_out_cash(game: Game, players: Value, bank: Value) -> None:
    cash = _for_this_count(game, game.constant("STARTING_CASH"))
    for player in players:
        send(bank, "spend", [cash, player])


def certificate_limit(game: Game) -> Value:
    table = game.call("game_cert_limit")
    game.only_data &= not game.has_read_the_table()
    limit = _for_this_count(game, table)
    if isinstance(limit, dict):
        # A second table goes by corporations: the smallest entry that covers them all, or else the first.
        in_game = len(game.get("@corporations"))
        limit = limit[min((size for size in limit if int(size) >= in_game), default=next(iter(limit)))]
    game.notes["cert_limit"] = (limit, table)
    return limit
