"""What each game starts from."""
