"""Exact solvers. They say where a run should end; no optimiser ever consults them."""
