"""Rules that several titles share. Each module adds one mechanic to a rulebook, and names no title."""
