"""Words in, text out: the command table, the parser, the dispatcher and the three presenters."""
