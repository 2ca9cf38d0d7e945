"""Puts a chosen rendering of a term into a sentence, in English, German or Russian."""
