"""Pull requests: the client, the review and the action's driver."""
