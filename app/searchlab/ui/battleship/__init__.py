"""The Battleship tab: thin views of the sessions in `searchlab.battleship`."""
