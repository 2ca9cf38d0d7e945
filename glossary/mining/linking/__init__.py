"""Ties spans of a translation to the terms that they render."""
