"""Private companies, and the abilities that they and operators have."""
