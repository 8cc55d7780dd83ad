"""The process that steps Python environments for a worker. docs/hosts.md has the protocol.

The program carries these modules, so the interpreter needs only the game, and NumPy, which every kind of game uses.
"""
