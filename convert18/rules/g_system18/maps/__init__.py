"""The rules that each map of System18 adds."""
