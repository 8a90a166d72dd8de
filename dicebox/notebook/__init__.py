"""Views for Jupyter: HTML, pandas tables, CSV and the widget."""
