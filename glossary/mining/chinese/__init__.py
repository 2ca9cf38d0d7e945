"""What the source alone says about its words and names."""
