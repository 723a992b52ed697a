"""The players' page. It is handed only what players may know, and hands back only rolls."""
