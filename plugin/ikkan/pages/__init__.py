"""The page index: a page's content area, its elements, their text and their source lines."""
