"""Which pages and sections of a translated site are behind, and what must change in them."""
