"""Builds the corpus, and trains and evaluates the model that javagist ships."""
