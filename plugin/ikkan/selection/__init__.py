"""The steps that turn pages into items."""
