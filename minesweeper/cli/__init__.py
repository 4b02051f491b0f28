"""Click: options in, one call down. A file a subcommand."""
