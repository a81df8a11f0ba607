"""Discovering constraints: finding candidates, writing them as a person would, and ranking them."""
