"""Who acts when: initiative, the spotlight, and passing the turn down the list."""
