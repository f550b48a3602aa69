"""The renderer that the dice reader learns from, its training and its measurement."""
