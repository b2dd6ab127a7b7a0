"""A list of choices: how it is laid out, and which one an answer means."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, product
from string import ascii_lowercase
from typing import NamedTuple

from convert18.hotseat import tile_art
from convert18.hotseat.terminal import Terminal

_INDENT = 6
_MOST_IN_ONE_COLUMN = 8


class Option(NamedTuple):
    text: str
    note: str = ""
    picture: tile_art.Picture = ()


class Menu:
    def __init__(self, options: Sequence[Option]) -> None:
        self.options = options
        self._numbers = [str(number) for number in range(1, len(options) + 1)]
        self._words = [option.text.casefold().partition(" ")[0].rstrip(":,") for option in options]
        # With sizes 2, 5 and 10 as choices 1, 2 and 3, "2" could mean two things.
        clash = any(word in self._numbers and word != key for key, word in zip(self._numbers, self._words, strict=True))
        self.keys = _letters(len(options)) if clash else self._numbers

    def show(self, terminal: Terminal) -> None:
        self._draw(terminal)
        lines = [f"{key:>{_INDENT - 2}}  {option.text}" for key, option in zip(self.keys, self.options, strict=True)]
        if any(option.note for option in self.options) or len(lines) <= _MOST_IN_ONE_COLUMN:
            for line, option in zip(lines, self.options, strict=True):
                terminal.say(line)
                if option.note:
                    terminal.say(" " * (_INDENT + 2) + option.note)
            return
        width = max(map(len, lines)) + 1
        height = -(-len(lines) // max(1, terminal.width // width))
        for row in range(height):
            terminal.say("".join(line.ljust(width) for line in lines[row::height]).rstrip())

    def _draw(self, terminal: Terminal) -> None:
        captioned = [
            (*option.picture, f"[{key}]".center(tile_art.WIDTH))
            for key, option in zip(self.keys, self.options, strict=True)
            if option.picture
        ]
        across = max(1, (terminal.width + 2) // (tile_art.WIDTH + 2))
        for first in range(0, len(captioned), across):
            for parts in zip(*captioned[first : first + across], strict=True):
                terminal.say("  ".join(parts).rstrip())

    def meant_by(self, answer: str) -> list[int]:
        """The places of the options that fit an answer best: by key, whole text, first word, number or beginning."""
        answer = " ".join(answer.casefold().split())
        texts = [option.text.casefold() for option in self.options]
        for names in (self.keys, texts, self._words, self._numbers):
            if places := [place for place, name in enumerate(names) if answer == name]:
                return places
        starting = [place for place, text in enumerate(texts) if text.startswith(answer)]
        return starting or [place for place, text in enumerate(texts) if f"({answer}" in text]


def _letters(count: int) -> list[str]:
    names = ("".join(letters) for length in range(1, 5) for letters in product(ascii_lowercase, repeat=length))
    return list(islice(names, count))
