"""The parts of the valley."""
