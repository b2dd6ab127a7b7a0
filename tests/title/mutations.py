"""One small change to a title, in its Ruby or its JSON, drawn from a seed; and all that a user would then try."""

import contextlib
import io
import json
import random
import re
import shutil

from convert18 import Corpus
from convert18.cli import main
from convert18.errors import TitleError
from convert18.simulation import BuiltInPlayer

NUMBERS = (0, -1, 1, 2, 7, 45, 101, 999, 10**9, 0.5)
TOKEN = re.compile(r"'[^'\n]*'|:\w+|\b\w+: |\b\d[\d_]*[a-z]*\b|%[wi]|\b[A-Z]\w+|\btrue\b|\bfalse\b|\[[^][\n]*\]")


def mutate_ruby(seed, source, folder):
    """Copy a title into `folder` with one line changed, and return the copy."""
    draw, title = random.Random(seed), shutil.copytree(source, folder / source.name)
    lines = [(file, n, line) for file in sorted(title.glob("*.rb")) for n, line in enumerate(_lines(file))]
    file, number, line = draw.choice(
        [each for each in lines if re.search(r"[=:,\[]", each[2]) and "desc" not in each[2]]
    )
    tokens = list(TOKEN.finditer(line))
    if not tokens or draw.random() < 0.15:
        line = draw.choice(["", f"{line} {line}"])
    else:
        token = draw.choice(tokens)
        line = line[: token.start()] + _other_token(draw, token[0], lines) + line[token.end() :]
    file.write_text("\n".join([*_lines(file)[:number], line, *_lines(file)[number + 1 :]]), encoding="utf-8")
    return title


def _lines(file):
    return file.read_text(encoding="utf-8").splitlines()


def _other_token(draw, token, lines):
    alike = [each for _, _, line in lines for each in TOKEN.findall(line) if _class(each) == _class(token)]
    inner = list(re.finditer(r"\w+", token))
    word = draw.choice(inner) if inner else re.match("", token)
    slips = [token[: word.start()] + str(new) + token[word.end() :] for new in (draw.choice(NUMBERS), word[0][:-1])]
    return draw.choice([draw.choice(alike), draw.choice(alike), *slips, draw.choice(["nil", "[]", "{}", "'x'", ":x"])])


def _class(token):
    return re.sub(r"[A-Z]", "A", re.sub(r"[0-9]", "0", re.sub("[a-z]", "a", token[:2])))


def mutate_json(seed, document):
    """A copy of a title's document with one value changed, and the path to it."""
    draw, document = random.Random(seed), json.loads(json.dumps(document))
    places = {}
    for path, value in _places(document, ()):
        kind = tuple(step for step in path if isinstance(step, str))
        places.setdefault(kind[:2] if kind[1:2] in (("constants",), ("location_names",)) else kind, []).append(
            (path, value)
        )
    alike = draw.choice(list(places.values()))  # Each kind of field is as likely as any other.
    path, value = draw.choice(alike)
    holder = document
    for step in path[:-1]:
        holder = holder[step]
    if draw.random() < 0.2:
        del holder[path[-1]]
    else:
        holder[path[-1]] = draw.choice([draw.choice(alike)[1], *_other_values(draw, value)])
    return document, path


def _places(value, path):
    for step, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        yield (*path, step), inner
        yield from _places(inner, (*path, step))


def _other_values(draw, value):
    if isinstance(value, bool):
        return [not value, None]
    if isinstance(value, int | float):
        return draw.sample(NUMBERS, 5)
    if isinstance(value, str):
        return ["", value[:-1], "Z9", draw.choice([None, True, False])]
    return [[], value * 2, value[::-1]] if isinstance(value, list) else [{}, None]


def run(*arguments):
    """A command's exit status. A fault in convert18 is raised."""
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        return main([str(argument) for argument in arguments])


def try_out(corpus, name, seed, actions):
    """Validate, show, draw and play a title file. It gives the game, or None where the title refuses to play."""
    is_valid = run("validate", corpus / f"{name}.json") == 0
    run("show", name, "--corpus", corpus)
    run("render", name, "--corpus", corpus, "--out", corpus / "title.html")
    try:
        title = Corpus(corpus)[name]
        game = title.new_game(random.Random(seed).choice(title.data.player_counts or [2]), seed=seed)
    except TitleError:
        assert not is_valid or title.data.rule_code, "validate passed a title that does not play"
        return None
    player = BuiltInPlayer(seed)
    for _ in range(actions):
        if game.finished:
            break
        action = player(game)
        assert action, f"{game.acting} has no move"
        game.apply(action)
    return game
