"""Measures convert18 and its peers in the same run. See docs/performance.md."""
