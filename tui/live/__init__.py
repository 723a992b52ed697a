"""What keys do. Each mode takes keys in order and says what is on the screen; none knows Textual."""
