"""The title interface, described: its public names, the page that lists them, and what one title makes of them."""
