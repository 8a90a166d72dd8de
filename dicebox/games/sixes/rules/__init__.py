"""The rules of Compte tes 6: a throw, the notation of actions, and the scene."""
