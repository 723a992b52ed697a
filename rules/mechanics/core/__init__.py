"""What every mechanic may build on: the cast, statuses, tracks and damage.

The rest meet only through the engine.
"""
