"""Extraction with no set-up: tables, definition lists, lists and sections bring their own attribute names."""

from ikkan.pairing.extraction.page import extract

__all__ = ["extract"]
