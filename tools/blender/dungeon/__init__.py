"""The art of games/dungeon."""
