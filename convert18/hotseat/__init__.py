"""A hot-seat game in the terminal."""
