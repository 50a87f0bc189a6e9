"""Test data under the contest's limits: making it and checking it."""
