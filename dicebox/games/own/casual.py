from dicebox.analysis.bots import random as choose

__all__ = ["choose"]
