"""How a site changed over time. Versions and dates are passed in as data."""
