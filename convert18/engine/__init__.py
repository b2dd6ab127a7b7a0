"""The standard 18xx game: state, actions, rounds and steps. It names no title."""
