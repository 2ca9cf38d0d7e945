"""Turns parallel text into training examples. Nothing here needs the optional install."""
