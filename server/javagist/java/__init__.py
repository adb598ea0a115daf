"""Java source as tree-sitter sees it: text, declarations, comments and facts."""
