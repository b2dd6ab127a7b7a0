"""A title that searches for the best run in its own way."""

from ruled import lakes_with
from tables import listed, play_until

from convert18.engine.routes import claims
from convert18.kit import FoundRun, searching


def about_to_run_two_trains(rules):
    def arrived(game):
        return listed(game, "run_routes") and len(game.best_routes().runs) > 1

    usual = play_until(lakes_with(lambda book: None).new_game(3), arrived)
    game = lakes_with(rules).new_game(3)
    for action in usual.record()["actions"]:
        game.apply(action)
    return game, usual.best_routes()


def test_a_titles_search_is_the_one_that_is_given_and_listed():
    def first_train_alone(game, operator, searcher):
        trial = game.copy()
        trial.trains[operator] = game.trains[operator][:1]
        run = claims.read(game, operator, searcher.usual(trial, operator).action.routes)
        return FoundRun(searcher.written(game, operator, run), optimal=False)

    game, usual = about_to_run_two_trains(lambda book: book.replace(searching.best_run, first_train_alone))
    best = game.best_routes()
    assert (len(best.runs), best.optimal) == (1, False)
    assert 0 < best.revenue < usual.revenue
    assert listed(game, "run_routes") == [best.action.to_dict()]
    game.apply(best.action)


def test_a_titles_search_is_told_when_to_stop():
    def endless(game, operator, searcher):
        while searcher.may_go_on(100):
            continue
        assert not searcher.may_go_on(0)
        return FoundRun(searcher.written(game, operator, ()), optimal=False)

    game, _ = about_to_run_two_trains(lambda book: book.replace(searching.best_run, endless))
    assert game.best_routes(time_limit=0.01).runs == ()
    assert listed(game, "run_routes")[0]["routes"] == []
