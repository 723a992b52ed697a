"""Who is in the campaign, and their sheets."""
