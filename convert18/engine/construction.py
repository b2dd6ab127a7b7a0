"""Where older rules modules find the income from a tile. New ones take `construction` from `convert18.kit`."""

from convert18.engine.track.construction import Work, pay_tile_income

__all__ = ["Work", "pay_tile_income"]
