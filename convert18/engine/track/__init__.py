"""Building: what an operator can reach, and the tiles and stations that it may add."""
