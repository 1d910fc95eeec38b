"""The calls of the `warledger` command. Each imports only what it needs, so scripts start quickly."""
