"""What every other folder shares: graphs and sentences as plain data, errors, limits and files."""
