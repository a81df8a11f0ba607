"""Bit signatures and the inclusion join."""
