"""Who wins: four methods for the opening position, and the exact analysis of any other."""
