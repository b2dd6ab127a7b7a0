"""Where 18xx.games does what no rule sheet says, and we must follow it."""
