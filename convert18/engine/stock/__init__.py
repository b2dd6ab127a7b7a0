"""Shares: the market, certificates, presidencies, and the stock round."""
