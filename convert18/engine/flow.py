"""Where older rules modules find the order of rounds. New ones take `schedule` from `convert18.kit`."""

from convert18.engine.play.schedule import begin_round, next_round

__all__ = ["begin_round", "next_round"]
