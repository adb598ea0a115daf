"""The language server: pygls handlers and conversion to protocol types."""
