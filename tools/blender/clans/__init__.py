"""The models of games/clans."""
