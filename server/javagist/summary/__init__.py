"""From a method to a checked English sentence."""
