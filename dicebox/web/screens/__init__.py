"""The places that a browser can be at. Each draws itself and obeys its own taps."""
