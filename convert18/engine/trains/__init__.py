"""Trains: the depot, phases and buying. The names here say what a train is, and how many an operator may own."""

from convert18.engine.trains.fleet import (
    Allowance,
    Train,
    TrainModel,
    amend,
    counted,
    crowded,
    has_room,
    limit,
    model,
    must_discard,
    recount,
    runnable,
)

__all__ = [
    "Allowance",
    "Train",
    "TrainModel",
    "amend",
    "counted",
    "crowded",
    "has_room",
    "limit",
    "model",
    "must_discard",
    "recount",
    "runnable",
]
