"""Starts a battle or a campaign, from the user's choices or from the examples."""
