"""The land, plants, camp and creatures of games/forest."""
