"""Finds the comment sentences that state a security or a reliability requirement."""
