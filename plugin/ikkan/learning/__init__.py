"""Extraction by example (Hirano, Ma and Yoshikawa): a CRF labels values, and label frequency nests them."""
