"""The line mode, for screen readers and pipes. It knows no terminal."""
