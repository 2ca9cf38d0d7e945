"""The translator and the editor, and what all agents share. Each is a pure function of `ask`."""
