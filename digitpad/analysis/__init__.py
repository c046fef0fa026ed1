"""Looking into a classifier: how well it does, why it answers as it does, and its regions."""
