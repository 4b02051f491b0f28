"""Boards, tables and sentences as ASCII text. Nothing here reads or writes."""
