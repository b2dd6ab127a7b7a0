"""The one fault that the importer adds to the interpreter's."""

from convert18.ruby import Unevaluable


class Invalid(Unevaluable):
    """Data that the Ruby engine would crash on. It stops an import, unless only an optional rule reaches it."""
