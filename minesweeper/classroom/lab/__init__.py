"""The exercise. ``check`` goes through ``finding``, ``marking`` and ``results``, in that order."""
