"""English: articles, plurals and possessives."""
