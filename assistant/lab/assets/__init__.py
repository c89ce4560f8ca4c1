"""Makes the page's recordings, pictures, card and sample video."""
