"""The command line. Only this package and `__main__` print or exit."""
