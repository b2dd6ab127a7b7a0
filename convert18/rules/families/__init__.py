"""What the titles of one family share. Each member calls its family's function; none inherits from another."""
