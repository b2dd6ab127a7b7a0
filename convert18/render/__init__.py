"""Pictures and pages of titles, drawn from their JSON alone."""

from convert18.render.gallery import write_gallery
from convert18.render.maps import MapDrawer, has_map, map_svg
from convert18.render.pages import fact_sheet
from convert18.render.position import LaidTile, Marker, Position, Route, Token
from convert18.render.tiles import tile_svg

__all__ = [
    "LaidTile",
    "MapDrawer",
    "Marker",
    "Position",
    "Route",
    "Token",
    "fact_sheet",
    "has_map",
    "map_svg",
    "tile_svg",
    "write_gallery",
]
