"""How much the built-in player likes each action."""
