"""Turns tree-sitter nodes into Python closures, with one builder for each node type.

Their annotations are postponed, since otherwise those of a closure are evaluated each time that one is made.
"""

from convert18.ruby.syntax import assignments, calls, control, definitions, expressions, heredocs

__all__ = ["assignments", "calls", "control", "definitions", "expressions", "heredocs"]
