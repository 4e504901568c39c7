"""Text -> Table: where the cells and their headings are."""
