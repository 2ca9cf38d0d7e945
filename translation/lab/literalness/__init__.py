"""Detects non-literal translation, after Zhai, Illouz and Vilnat (COLING 2020)."""
