"""Exact solvers and batch playouts in NumPy: numbers in, arrays out."""
