"""Works out what a question asks for, so that it can go to the tool that can answer it."""
