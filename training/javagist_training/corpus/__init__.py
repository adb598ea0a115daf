"""From Java projects to shards of (method tree, first sentence) rows."""
