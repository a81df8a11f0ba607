"""A user's project: its settings, and where its pages and their past come from."""
