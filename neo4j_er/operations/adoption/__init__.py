"""`adopt`: resolves a graph that another library wrote, in place, and gives it back."""
