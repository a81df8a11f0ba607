"""Pairing the records of two places."""
