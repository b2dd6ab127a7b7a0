"""The kinds of corporation, company, train and track."""

from convert18.kit import Company, Entity, Operator, State, TrainModel

FORERUNNER, REGIONAL, HISTORICAL = "pre-sbb", "regional", "historical"  # The types on charters.
PRIVATE, MOUNTAIN, TUNNEL = "P", "B", "T"  # How the ids of companies begin.
TUNNEL_GAUGE = "dual"  # The tiles print it as narrow, but any train runs through it.


def is_a(game: State, entity: Entity, kind: str) -> bool:
    return isinstance(entity, Operator) and game.charter[entity].type == kind


def series(entity: Entity) -> str | None:
    return entity.id[0] if isinstance(entity, Company) else None


def counts_hexes(model: TrainModel) -> bool:
    return model.name.endswith("H")
