"""Measuring how well mentions were resolved."""
