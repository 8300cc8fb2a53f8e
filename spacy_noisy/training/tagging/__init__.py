"""Builds the Arabic tagger."""
