"""The models and levels of games/platformer."""
