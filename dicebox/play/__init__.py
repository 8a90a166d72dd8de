"""A game being played. The app, the widget and the other faces show it and decide nothing."""
