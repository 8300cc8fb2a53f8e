"""Builds what the variants ary, ary-coda and arz-coda need besides the morphology."""
