"""The tester's Study page, and the live page of a participant."""
