from .launch import run as run
