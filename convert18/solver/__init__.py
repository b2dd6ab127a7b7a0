"""The best set of routes for an operator."""

from convert18.solver.best import BestRoutes, BestRunAction, TrainRun, best_routes

__all__ = ["BestRoutes", "BestRunAction", "TrainRun", "best_routes"]
