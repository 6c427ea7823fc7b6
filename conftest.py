"""Read before `tests/conftest.py`, which loads NumPy."""

from diction_gui.processes import guard_linear_algebra

guard_linear_algebra()
