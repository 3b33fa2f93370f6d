"""What every feature is built on: requests and answers, the visitor, storage, the base page, the board."""
