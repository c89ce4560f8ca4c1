"""The live page's socket, and the session of each user who has it open."""
