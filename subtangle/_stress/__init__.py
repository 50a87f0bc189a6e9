"""Stress testing: run a solution on many inputs, and shrink the first one that it fails."""
