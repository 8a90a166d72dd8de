"""What fills the blanks in Galilée's rule text."""

from dicebox.galilee.rules.board import DEFAULT_BOARD


def board() -> str:
    return "\n".join(DEFAULT_BOARD)
