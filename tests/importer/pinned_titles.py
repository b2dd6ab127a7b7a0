"""A small checkout that stands for the pinned commit, and rules modules for its titles."""

from types import SimpleNamespace

import pytest

from convert18 import Title, rules
from convert18.importer.drift import store
from convert18.importer.drift.__main__ import store_text

STEP = "module Engine; module Step; class %s\n%s\nend; end; end"
BASE = "module Engine; module Game; class Base\n%s\nend; end; end"
ENGINE = {
    "game/base.rb": BASE % "MIN_BID_INCREMENT = 5\ndef liquidity = 1\ndef revenue_for = 1",
    "bank.rb": "module Engine; class Bank; def spend = 1; end; end",
    "step/base.rb": STEP % ("Base", ""),
    "step/dividend.rb": STEP % ("Dividend", "include EmergencyMoney\ndef payout = 1"),
    "step/emergency_money.rb": STEP % ("EmergencyMoney", "def sell = 1"),
    "step/issue_shares.rb": STEP % ("IssueShares", "def issue = 1"),
    "ability/teleport.rb": "module Engine; module Ability; class Teleport; def setup = 1; end; end; end",
}


@pytest.fixture
def plug_in(monkeypatch):
    """`plug_in(title, rules, EXTENDS=...)` gives a title a rules module that was verified against its code."""
    modules = {}
    monkeypatch.setattr(rules, "_plugged_in", lambda: modules)

    def plug_in(title, fill_in=lambda book: None, **declared):
        name = title.folder.name
        declared |= {"__name__": f"{name[2:]}_rules", "rules": fill_in, "FINGERPRINT": title.data().fingerprint}
        module = SimpleNamespace(**declared)
        modules[name.replace("_", "")] = lambda: module

    return plug_in


@pytest.fixture
def pin(tmp_path, monkeypatch, plug_in):
    """Writes a small engine beside a title, takes both for the pinned commit, and gives the title a module."""

    def pin(title, fill_in=lambda book: None):
        for name, code in ENGINE.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(code)
        pinned = store.Store(store_text(tmp_path))
        monkeypatch.setattr(store, "pinned", lambda: pinned)
        plug_in(title, fill_in)
        assert Title(title.data()).doubts == ()
        return title

    return pin


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")
