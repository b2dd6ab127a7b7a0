"""The course of play: setting up, the order of rounds, operating, and the end."""
