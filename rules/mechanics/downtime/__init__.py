"""Time that passes off the turn key: waits, rests and days."""
