"""Builds the models of `arz-msa`."""
