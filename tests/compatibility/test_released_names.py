"""Each public name of the release is where it was, and takes the calls that it took."""

import dataclasses
import inspect
import re
from pkgutil import resolve_name

import pytest
from released import lines_of

from convert18.cli import main
from convert18.engine import hooks

PACKAGES_WITH_ALL = re.compile(r"convert18(\.(simulation|records|batch|crosscheck|render|study))?")


def parsed(line):
    """The name on a line, and the parameters that it had, if any are given."""
    name, called, parameters = line.removesuffix(")").partition("(")
    return name, inspect.signature(eval(f"lambda {parameters}: None")).parameters if called else None


def positional(parameters):
    return [each for each in parameters.values() if each.kind is each.POSITIONAL_OR_KEYWORD]


def signature_of(name):
    function, owner = resolve_name(name), name.rpartition(".")[0]
    signature = inspect.signature(function)
    if ":" in owner and inspect.isfunction(inspect.getattr_static(resolve_name(owner), name.rpartition(".")[2])):
        return signature.replace(parameters=list(signature.parameters.values())[1:])  # A method's `self`.
    return signature


def is_field(name):
    owner, _, member = name.rpartition(".")
    if ":" not in owner or not dataclasses.is_dataclass(resolve_name(owner)):
        return False
    return member in [field.name for field in dataclasses.fields(resolve_name(owner))]


def broken_promise(line):
    name, then = parsed(line)
    module, _, member = name.partition(":")
    if PACKAGES_WITH_ALL.fullmatch(module) and member.partition(".")[0] not in resolve_name(module).__all__:
        return "it has left __all__"
    if is_field(name):
        return None
    resolve_name(name)
    if then is None:
        return None
    now = signature_of(name)
    in_order = [each.name for each in positional(then)]
    if [each.name for each in positional(now.parameters)][: len(in_order)] != in_order:
        return f"its parameters are now {now}"
    named = [each for each in then.values() if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    now.bind(**{each.name: None for each in named})
    now.bind(**{each.name: None for each in named if each.default is each.empty})
    if any(each.kind is each.VAR_POSITIONAL for each in then.values()):
        now.bind(*in_order, "one", "more")
    return None


def test_names_and_signatures():
    broken = {}
    for line in lines_of("names.txt"):
        try:
            broken[line] = broken_promise(line)
        except (ImportError, AttributeError, TypeError) as error:
            broken[line] = str(error)
    assert not [f"{line}: {cause}" for line, cause in broken.items() if cause]


@pytest.mark.parametrize("line", lines_of("rules.txt"))
def test_a_rule_is_still_a_rule_with_the_same_arguments(line):
    name, then = parsed(line)
    assert list(inspect.signature(hooks.standard(resolve_name(name))).parameters) == list(then)


@pytest.mark.parametrize("line", lines_of("flags.txt"), ids=lambda line: line.split()[0])
def test_a_command_keeps_its_flags(line, capsys):
    command, *flags = line.split()
    for flag in flags:
        assert main([command, flag, "--no-such-flag", "--no-such-flag"]) == 2  # The first may be taken as a value.
        assert re.search(r"No such option\W+no-such-flag", capsys.readouterr().err), flag
