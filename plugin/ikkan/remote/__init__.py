"""Fetching pages from other sites."""
