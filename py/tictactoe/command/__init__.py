"""The `tictactoe` command."""
