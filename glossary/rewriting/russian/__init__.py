"""Russian: the case and number of names and terms, invented ones included."""
