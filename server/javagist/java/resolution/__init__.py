"""Which declaration a call reaches, from syntax alone. Whatever is uncertain is None."""
