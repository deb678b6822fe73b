"""FarsNet in all its forms. Each reader gives the tables of the SQLite form to `assemble`."""
