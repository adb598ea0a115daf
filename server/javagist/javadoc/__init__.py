"""From a summary to comment text to one insertion."""
