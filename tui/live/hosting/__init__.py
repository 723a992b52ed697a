"""The live screen's side of the players' pages: the server, the seats, and the rolls that come back."""
