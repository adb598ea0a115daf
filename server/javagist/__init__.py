"""Offline one-sentence summaries of Java methods."""
