"""The showroom: a terrace on a lake, with one module for each exhibit."""
