"""What a site says more than once: passages, item sets and translations."""
