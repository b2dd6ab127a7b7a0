"""A title's set-up in other forms: plain JSON, and upstream's Ruby."""

from convert18.export.output import Export
from convert18.export.ruby import export_ruby
from convert18.export.setup import export_setup, whole_setup

__all__ = ["Export", "export_ruby", "export_setup", "whole_setup"]
