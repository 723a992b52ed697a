"""What the GM, the players and a script may each see."""
