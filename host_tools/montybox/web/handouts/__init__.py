"""What is printed or handed out: lessons' sheets and answers, signs, an envelope, and the game as a file."""
