"""What keys do. Each mode takes keys in order and draws over those beneath it; none knows Textual."""
