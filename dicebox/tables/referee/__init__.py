"""The referee, who holds the tables, and its database."""
