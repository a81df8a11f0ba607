"""Records with no set-up: tables, definition lists, lists and sections bring their own attribute names."""
