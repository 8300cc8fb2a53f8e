"""One module per command. Its docstring is the help; it has `configure(parser)` and `run(args)`, the exit status."""
