"""A title's set-up in other forms: plain JSON, upstream's Ruby, and 18xx Maker's game file."""

from convert18.export.maker import export_maker
from convert18.export.output import Export
from convert18.export.ruby import export_ruby
from convert18.export.setup import export_setup, whole_setup

__all__ = ["Export", "export_maker", "export_ruby", "export_setup", "whole_setup"]
