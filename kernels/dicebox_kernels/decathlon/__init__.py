"""The numerics of the Decathlon.

An `Event` is a series of turns, and each turn follows a `Plan`: a graph of throws and choices.
Give the ends of a plan a payoff, and `backward` values every node in it. The solvers differ only in
that payoff: `solo` pays points, `duel` the exact chance to beat one rival, and `forecast` and
`finale` an estimate of the chance to beat a whole field. `playouts` walks the same plans with dice,
and `thumbs` with rules that a person can follow.
"""
