"""The board, the screens that open from it, the campaign picker and the players' screen."""
