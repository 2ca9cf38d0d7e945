"""How Chinese is spelt, transcribed and translated in the target languages."""
