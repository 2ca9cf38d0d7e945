"""Work given to models: what is asked of which, what it costs, and where the results go."""
