"""What digitpad keeps for the user: models, runs and drawings."""
