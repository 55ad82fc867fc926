"""The town and the cars of games/driving."""
