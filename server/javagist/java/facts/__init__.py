"""What a method is certain to do, read off its syntax tree as plain data."""
