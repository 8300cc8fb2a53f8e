"""Builds the models. Nothing here is imported when a pipeline runs."""
