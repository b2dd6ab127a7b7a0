"""The game as plain data: reading actions, and the snapshot."""
