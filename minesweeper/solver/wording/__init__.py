"""Proofs and guesses in words, as a good player would tell them."""
