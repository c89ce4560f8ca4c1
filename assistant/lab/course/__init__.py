"""What the lessons in notebooks/ share. Run-time code never imports this."""
