"""Work given to models that concerns terms."""
