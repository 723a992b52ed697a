"""What every mechanic may build on: the cast, statuses and damage. The rest meet only through the engine."""
