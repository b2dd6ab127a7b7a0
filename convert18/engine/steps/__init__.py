"""Where older rules modules find the standard steps to subclass. New ones take them from `convert18.kit`."""

import sys
from types import ModuleType

from convert18.engine.play import auction
from convert18.engine.play.standard_steps import STANDARD_STEPS
from convert18.engine.privates import company_steps
from convert18.engine.routes import payouts, running
from convert18.engine.stock import emergency, exchanges, issues, stock_turn
from convert18.engine.track import company_track, laying, tokens
from convert18.engine.trains import bankruptcy, buying, discarding, rationing

__all__ = ["STANDARD_STEPS"]

_HOMES = {
    "auction": (auction,),
    "bankruptcy": (bankruptcy,),
    "company": (company_steps,),
    "company_track": (company_track,),
    "emergency": (emergency,),
    "running": (running, payouts),
    "shares": (exchanges, issues),
    "stock": (stock_turn,),
    "token": (tokens,),
    "track": (laying,),
    "train": (buying, discarding),
    "train_limits": (rationing,),
}

for _name, _homes in _HOMES.items():
    _older = globals()[_name] = sys.modules[f"{__name__}.{_name}"] = ModuleType(f"{__name__}.{_name}")
    vars(_older).update({name: each for home in _homes for name, each in vars(home).items() if name[0] != "_"})
globals().update({step.__name__: step for step in STANDARD_STEPS.values()})
