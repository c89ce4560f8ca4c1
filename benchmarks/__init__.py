"""Times handlens and its fastest peer in the same run."""
