"""Judge text: reading it, writing it, and saying what is wrong with it."""
