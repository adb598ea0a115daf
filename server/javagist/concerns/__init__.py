"""Finds the comment sentences that admit a weakness or state a requirement, for an auditor."""
