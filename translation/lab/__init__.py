"""Training and running local models. Only what touches a model needs the optional install."""
