"""Words in, text out: the command table, the parser, the handlers, replies and presenters."""
