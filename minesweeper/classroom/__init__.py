"""The demos and the lab. Both work on a grid of blocks, which is plainer than a ``Board``."""
