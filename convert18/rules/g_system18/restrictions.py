"""Limits on stations and routes that more than one map has."""

from collections.abc import Collection

from convert18.kit import PlaceToken, Route, Rulebook, State, routes


def stations_stay_in_home_region(book: Rulebook, prefix: str) -> None:
    """In the early phases. The prefix is that of the map's constants."""
    regions, homes = (book.setup.constants[f"{prefix}_{name}"] for name in ("REGION_HEXES", "CORP_REGIONS"))

    def objection(game: State, action: PlaceToken) -> str | None:
        region = homes.get(action.entity.id)
        if region and "local_tokens" in game.phase.status and action.city.hex.id not in regions[region]:
            return f"{action.entity} may place stations only in {region} in this phase"
        return None

    book.forbid(PlaceToken, objection)


def one_visit_to(book: Rulebook, hexes: Collection[str]) -> None:
    """A route takes in only one of the cities on each of these hexes."""

    def objection(game: State, route: Route, usual: str | None) -> str | None:
        visits = [stop.hex.id for stop in route.stops if stop.hex.id in hexes]
        twice = next((hex for hex in visits if visits.count(hex) > 1), None)
        return usual or (twice and f"a route may visit {game.rules.setup.location_names[twice]} only once")

    book.adjust(routes.route_objection, objection)
