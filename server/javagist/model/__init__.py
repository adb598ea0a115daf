"""The network and its inputs. Nothing here knows Java or tree-sitter."""
