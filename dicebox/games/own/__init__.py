"""What anyone's game is given: checked rules, words, a picture, bots and a coach."""
