"""Files on disk and settings."""
