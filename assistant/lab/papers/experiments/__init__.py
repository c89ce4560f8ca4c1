"""Each table and figure of docs/papers.md."""
