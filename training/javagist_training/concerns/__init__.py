"""Trains and judges the classifiers of security and reliability requirements in comments."""
