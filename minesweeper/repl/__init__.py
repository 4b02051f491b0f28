"""Words in, text out: the command table, the parser, the handlers, their replies, and the presenters."""
