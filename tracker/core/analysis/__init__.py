"""Looking back and ahead: statistics, the review, simulations, chains and a campaign's stories."""
