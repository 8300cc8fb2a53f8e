"""Builds the Arabic morphology from its tables, dictionaries and corpora."""
