"""Comparing two selections."""
