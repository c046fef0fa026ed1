"""What digitpad keeps for the user: models and drawings."""
