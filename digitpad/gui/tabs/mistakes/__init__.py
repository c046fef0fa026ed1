"""The Mistakes tab: where the pad's model goes wrong."""
