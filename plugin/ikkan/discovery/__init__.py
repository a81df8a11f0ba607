"""Finding what belongs together, where no constraint says so."""
