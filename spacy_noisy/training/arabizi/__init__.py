"""Builds the models that turn Arabizi into Arabic script."""
