"""The one model of a page, which every analysis reads."""
