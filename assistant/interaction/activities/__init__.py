"""What takes over the user's hand for a while: one small object for each activity."""
