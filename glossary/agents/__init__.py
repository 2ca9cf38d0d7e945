"""The agents that find terms and put decided ones in, where the embedded engines cannot."""
