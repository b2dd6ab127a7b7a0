import json
import subprocess

import pytest

_SHOW_EACH = """
shown = JSON.parse($stdin.read).map { |code| (eval(code, TOPLEVEL_BINDING.dup).inspect.scrub rescue nil) }
puts JSON.generate(shown)
"""


@pytest.fixture(scope="session")
def shown_by_ruby(ruby):
    """What live Ruby's `inspect` gives for each of some snippets, or None where it raises."""

    def show(snippets):
        command = [ruby, "-W0", "-Eutf-8:utf-8", "-rjson", "-e", _SHOW_EACH]
        done = subprocess.run(command, input=json.dumps(snippets).encode(), capture_output=True, check=True, timeout=60)
        return json.loads(done.stdout)

    return show
